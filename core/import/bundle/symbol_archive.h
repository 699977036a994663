#pragma once

#include "core/base/bytes.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace corelane::bundle {

/// What a bundle knows of an address. The views last as long as their source.
struct SourceLocation {
    /// The function, then those inlined into it, outermost first. A name may be empty.
    std::vector<std::string_view> functions;
    /// Of the innermost function.
    std::string_view file;
    std::uint32_t line = 0;
};

/// Among records sorted by `start`, the one whose range holds the address, or null.
template <class Record>
const Record* recordHolding(const std::vector<Record>& records, std::uint64_t address) {
    const auto next = std::ranges::upper_bound(records, address, {}, &Record::start);
    const Record* record = next == records.begin() ? nullptr : &*std::prev(next);
    return record != nullptr && address - record->start < record->size ? record : nullptr;
}

/// A `.symbolsarchive`: the functions of one binary, little more than those that were sampled.
/// Its members throw DamagedData.
class SymbolArchive {
public:
    explicit SymbolArchive(std::string bytes);
    SymbolArchive(const SymbolArchive&) = delete;
    SymbolArchive& operator=(const SymbolArchive&) = delete;
    ~SymbolArchive() = default;

    /// No functions when the archive has none there.
    SourceLocation lookUp(std::string_view segment, std::uint64_t offsetInSegment) const;

private:
    struct Record {
        std::uint64_t start = 0;
        std::uint64_t size = 0;
        Bytes fields;
    };

    std::string_view nameIn(Bytes record) const;
    void addInlined(Bytes symbol, std::uint64_t address, SourceLocation& location) const;

    std::string bytes_;
    std::map<std::string_view, std::uint64_t> segments_;
    std::vector<Record> symbols_;
    std::vector<Record> lines_;
    Bytes inlines_;
    Bytes strings_;
};

} // namespace corelane::bundle
