#pragma once

#include "core/base/bytes.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace corelane::bundle {

/// A place in one function. Any member may be empty. The views last as long as their source.
struct FunctionLine {
    std::string_view name{};
    std::string_view file{};
    std::uint32_t line = 0;
};

/// What a bundle knows of an address: its function, then those inlined into it, outermost first.
using SourceLocation = std::vector<FunctionLine>;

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

    /// Empty when the archive has no function there.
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
