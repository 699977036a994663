#pragma once

#include "core/import/xctrace/stack_resolver.h"
#include "core/model/facts.h"

#include <set>

namespace corelane::xctrace {

/// Turns an element and the values of its children into a value, interning what it names.
class ValueResolver {
public:
    explicit ValueResolver(Catalog& catalog) : catalog_(catalog), stacks_(catalog) {}

    Value resolve(Encoding encoding, const Details& details, std::span<const Value> children);

    StackResolver& stacks() { return stacks_; }

    /// Hands the threads, cores and repairs seen since the last call to the table they were in.
    void report(Facts& facts);

private:
    Value text(std::string_view text);
    /// Its `fmt`, or else its text.
    Value formatted(const Details& details);
    Value narrative(Encoding encoding, const Details& details, std::span<const Value> children);
    Value list(const Details& details);
    Value unknown(const Details& details, std::span<const Value> children);
    Value process(const Details& details, std::span<const Value> children);
    Value thread(const Details& details, std::span<const Value> children);
    Value core(const Details& details);

    Catalog& catalog_;
    StackResolver stacks_;
    std::set<ThreadId> threadsNamed_;
    std::map<CoreId, CoreKind> coresNamed_;
};

} // namespace corelane::xctrace
