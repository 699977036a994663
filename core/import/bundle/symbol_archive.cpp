#include "core/import/bundle/symbol_archive.h"

namespace corelane::bundle {
namespace {

constexpr std::uint32_t kNewestVersion = 7;
constexpr std::size_t kArchiveHeaderSize = 96;
constexpr std::size_t kFirstCountOffset = 8;
constexpr std::size_t kStringTableSizeOffset = 84;

constexpr std::size_t kSegmentSize = 32;
constexpr std::size_t kSectionSize = 24;
constexpr std::size_t kSymbolSize = 24;
constexpr std::size_t kInlineSize = 36;
constexpr std::size_t kLineSize = 20;

// Symbols, inlines and lines all start with an address and a size. An inline starts as a symbol.
constexpr std::size_t kSizeField = 4;
constexpr std::size_t kFlagsField = 8;
constexpr std::size_t kDisplayNameField = 12;
constexpr std::size_t kLinkageNameField = 16;
constexpr std::size_t kFirstInlineField = 20;
// The file and line of an inline are where its parent calls it.
constexpr std::size_t kCallFileField = 24;
constexpr std::size_t kCallLineField = 28;
constexpr std::size_t kFileField = 8;
constexpr std::size_t kLineField = 12;

constexpr std::uint32_t kNoInline = 0xFFFFFFFF;
constexpr std::uint32_t kLastSiblingFlag = 0x40000000;
constexpr std::size_t kDeepestInlining = 256;

} // namespace

SymbolArchive::SymbolArchive(std::string bytes) : bytes_(std::move(bytes)) {
    const Bytes file(bytes_);
    if (file.u32(0) == 0 || file.u32(0) > kNewestVersion) {
        throw DamagedData("it has the unknown version " + std::to_string(file.u32(0)));
    }
    if (file.u32(4) != file.size()) {
        throw DamagedData("it is cut off");
    }
    std::uint64_t offset = kArchiveHeaderSize;
    std::size_t countOffset = kFirstCountOffset;
    const auto nextTable = [&](std::size_t recordSize) {
        const Bytes table = file.array(offset, file.u32(countOffset), recordSize);
        offset += table.size();
        countOffset += sizeof(std::uint32_t);
        return table;
    };
    const auto sortedRecords = [](Bytes table, std::size_t recordSize) {
        std::vector<Record> records;
        for (std::size_t at = 0; at < table.size(); at += recordSize) {
            records.push_back(
                {table.u32(at), table.u32(at + kSizeField), table.slice(at, recordSize)});
        }
        std::ranges::stable_sort(records, {},
                                 [](const Record& r) { return std::pair(r.start, r.size); });
        return records;
    };

    const Bytes segments = nextTable(kSegmentSize);
    for (std::size_t at = 0; at < segments.size(); at += kSegmentSize) {
        segments_[segments.slice(at + 16, 16).text()] = segments.u64(at);
    }
    nextTable(kSectionSize);
    symbols_ = sortedRecords(nextTable(kSymbolSize), kSymbolSize);
    inlines_ = nextTable(kInlineSize);
    lines_ = sortedRecords(nextTable(kLineSize), kLineSize);
    const std::uint64_t stringsSize = file.u32(kStringTableSizeOffset);
    strings_ = file.slice(file.size() - stringsSize, stringsSize);
}

std::string_view SymbolArchive::nameIn(Bytes record) const {
    const std::uint32_t display = record.u32(kDisplayNameField);
    const std::uint32_t name = display != 0 ? display : record.u32(kLinkageNameField);
    return name != 0 ? strings_.text(name) : std::string_view();
}

/// Inlines form a tree: siblings are consecutive, and each child's range lies within its parent's.
void SymbolArchive::addInlined(Bytes symbol, std::uint64_t address,
                               SourceLocation& location) const {
    std::uint64_t index = symbol.u32(kFirstInlineField);
    while (index != kNoInline) {
        const Bytes record = inlines_.slice(index * kInlineSize, kInlineSize);
        if (address - record.u32(0) >= record.u32(kSizeField)) {
            index = (record.u32(kFlagsField) & kLastSiblingFlag) != 0 ? kNoInline : index + 1;
            continue;
        }
        if (location.size() > kDeepestInlining) {
            throw DamagedData("its inlined functions nest without end");
        }
        location.back().file = strings_.text(record.u32(kCallFileField));
        location.back().line = record.u32(kCallLineField);
        location.push_back({nameIn(record)});
        index = record.u32(kFirstInlineField);
    }
}

SourceLocation SymbolArchive::lookUp(std::string_view segment,
                                     std::uint64_t offsetInSegment) const {
    SourceLocation location;
    const auto base = segments_.find(segment);
    const std::uint64_t address = base == segments_.end() ? 0 : base->second + offsetInSegment;
    const Record* symbol = base == segments_.end() ? nullptr : recordHolding(symbols_, address);
    if (symbol == nullptr) {
        return location;
    }
    location.push_back({nameIn(symbol->fields)});
    addInlined(symbol->fields, address, location);
    if (const Record* line = recordHolding(lines_, address)) {
        location.back().file = strings_.text(line->fields.u32(kFileField));
        location.back().line = line->fields.u32(kLineField);
    }
    return location;
}

} // namespace corelane::bundle
