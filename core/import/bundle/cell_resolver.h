#pragma once

#include "core/import/bundle/run_details.h"
#include "core/import/bundle/stack_reader.h"

#include <array>

namespace corelane::bundle {

/// Turns the stored bits of one run's cells into the values that an export's cells give.
class CellResolver {
public:
    CellResolver(const Uniquers& uniquers, StackReader& stacks, const ThreadLabels& threadLabels,
                 Catalog& catalog);

    /// For an encoding whose bits are the value, its kind. Such cells need no resolver.
    static constexpr std::optional<ValueKind> plainKind(Encoding encoding) {
        return encoding == Encoding::Unknown ? ValueKind::Raw : integerKindOf(encoding);
    }

    /// Absent for a reference that leads nowhere, which is counted.
    Value resolve(Encoding encoding, std::uint64_t bits) {
        if (const std::optional<ValueKind> kind = plainKind(encoding)) {
            return {bits, *kind};
        }
        const std::vector<std::optional<Value>>& known = known_[indexOf(encoding)];
        return bits < known.size() && known[bits] ? *known[bits] : resolveAnew(encoding, bits);
    }

    std::uint64_t takeBrokenReferences() { return std::exchange(broken_, 0); }

private:
    Value resolveAnew(Encoding encoding, std::uint64_t bits);
    Value follow(Encoding encoding, std::uint64_t reference);
    Value text(std::string_view text);
    Value thread(std::uint64_t reference);
    Value uuid(std::uint64_t reference);
    Value codeLocation(std::uint64_t bits);
    std::vector<Value> typedValues(std::uint64_t reference);

    const Uniquers& uniquers_;
    StackReader& stacks_;
    const ThreadLabels& threadLabels_;
    Catalog& catalog_;
    std::vector<Encoding> encodingOfType_;
    /// By Encoding, then by reference.
    std::array<std::vector<std::optional<Value>>, kEncodingCount> known_;
    std::map<std::uint64_t, Value> codeLocations_;
    /// So that following a broken reference costs once, however many rows hold it.
    std::set<std::pair<Encoding, std::uint64_t>> knownBroken_;
    std::size_t nesting_ = 0;
    std::uint64_t broken_ = 0;
};

} // namespace corelane::bundle
