#include "core/symbols/function_table.h"

#include <algorithm>
#include <tuple>

namespace corelane::symbols {
namespace {

/// Each symbol is looked up among them. Mach-O can number only 255 sections.
void requireFewSections(const ImageLayout& layout) {
    constexpr std::size_t kMaxParts = 1024;
    std::size_t parts = layout.segments.size();
    for (const Segment& segment : layout.segments) {
        parts += segment.code.size();
    }
    if (parts > kMaxParts) {
        throw DamagedData("it has more than 1,024 segments and sections of code");
    }
}

bool hasEveryStart(const ImageContents& file) {
    const auto isLocalFunction = [&file](const Symbol& symbol) {
        return !symbol.isExternal && file.layout.holdsCode(symbol.address);
    };
    return file.isDsym || !file.functionStarts.empty() ||
           std::ranges::any_of(file.symbols, isLocalFunction);
}

/// The sections of code that offsets from the origin can reach.
std::vector<AddressRange> sectionsOf(const ImageLayout& layout, Origin origin) {
    const std::uint64_t base = addressOf(origin, layout);
    std::vector<AddressRange> sections;
    for (const Segment& segment : layout.segments) {
        if (origin == Origin::Header || &segment == &layout.codeSegment()) {
            for (const AddressRange& section : segment.code) {
                sections.push_back({section.start - base, section.size});
            }
        }
    }
    return sections;
}

/// One for each offset where something starts, in order, with the best of its names.
std::vector<Symbol> startsOf(std::span<const ImageContents> files, Origin origin) {
    std::vector<Symbol> starts;
    for (const ImageContents& file : files) {
        const std::uint64_t base = addressOf(origin, file.layout);
        for (const Symbol& symbol : file.symbols) {
            starts.push_back({symbol.address - base, symbol.name, symbol.isExternal});
        }
        for (const std::uint64_t address : file.functionStarts) {
            starts.push_back({address - base, {}, false});
        }
    }
    std::ranges::sort(starts, {}, [](const Symbol& symbol) {
        return std::tuple(symbol.address, symbol.name.empty(), !symbol.isExternal, symbol.name);
    });
    const auto sameStart = [](const Symbol& a, const Symbol& b) {
        return a.address == b.address;
    };
    starts.erase(std::unique(starts.begin(), starts.end(), sameStart), starts.end());
    return starts;
}

} // namespace

std::uint64_t addressOf(Origin origin, const ImageLayout& layout) {
    return origin == Origin::Header ? layout.headerAddress() : layout.codeSegment().range.start;
}

FunctionTable::FunctionTable(std::span<const ImageContents> files, Origin origin) {
    for (const ImageContents& file : files) {
        requireFewSections(file.layout);
    }
    knowsEveryStart_ = std::ranges::any_of(files, hasEveryStart);
    if (!files.empty()) {
        sections_ = sectionsOf(files.front().layout, origin);
    }
    if (!knowsEveryStart_) {
        return;
    }
    const std::vector<Symbol> starts = startsOf(files, origin);
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const std::uint64_t start = starts[i].address;
        if (const AddressRange* section = sectionAt(start)) {
            std::uint64_t size = section->size - (start - section->start);
            if (i + 1 < starts.size()) {
                size = std::min(size, starts[i + 1].address - start);
            }
            functions_.push_back({{start, size}, starts[i].name});
        }
    }
}

const FunctionTable::Function* FunctionTable::find(std::uint64_t offset) const {
    const auto after = std::ranges::upper_bound(
        functions_, offset, {}, [](const Function& function) { return function.offsets.start; });
    if (after == functions_.begin() || !std::prev(after)->offsets.contains(offset)) {
        return nullptr;
    }
    return &*std::prev(after);
}

const AddressRange* FunctionTable::sectionAt(std::uint64_t offset) const {
    const auto found = std::ranges::find_if(
        sections_, [offset](const AddressRange& section) { return section.contains(offset); });
    return found == sections_.end() ? nullptr : &*found;
}

} // namespace corelane::symbols
