#include "core/symbols/image_contents.h"

#include <llvm/Support/LEB128.h>

#include <algorithm>

namespace corelane::symbols {
namespace {

constexpr std::uint8_t kDebugStabBits = 0xe0;
constexpr std::uint8_t kTypeBits = 0x0e;
constexpr std::uint8_t kDefinedInSection = 0x0e;
constexpr std::uint8_t kExternalBit = 0x01;

std::string_view sourceName(std::string_view symbol) {
    if (symbol == "<redacted>") {
        return {};
    }
    return symbol.substr(symbol.starts_with('_') ? 1 : 0);
}

} // namespace

const Segment* ImageLayout::segment(std::string_view name) const {
    const auto found = std::ranges::find(segments, name, &Segment::name);
    return found == segments.end() ? nullptr : &*found;
}

std::uint64_t ImageLayout::headerAddress() const {
    const Segment* text = segment(kHeaderSegment);
    if (text == nullptr) {
        throw DamagedData("it has no __TEXT segment");
    }
    return text->range.start;
}

const Segment& ImageLayout::codeSegment() const {
    for (const std::string_view name : {kKernelCodeSegment, kHeaderSegment}) {
        if (const Segment* found = segment(name)) {
            return *found;
        }
    }
    throw DamagedData("it has no __TEXT segment");
}

bool ImageLayout::holdsCode(std::uint64_t address) const {
    for (const Segment& each : segments) {
        for (const AddressRange& section : each.code) {
            if (section.contains(address)) {
                return true;
            }
        }
    }
    return false;
}

bool isCodeSection(std::uint32_t flags) {
    constexpr std::uint32_t kPureInstructions = 0x8000'0000;
    constexpr std::uint32_t kSomeInstructions = 0x400;
    return (flags & (kPureInstructions | kSomeInstructions)) != 0;
}

void addSymbols(ImageContents& image, Bytes entries, Bytes strings) {
    const std::size_t entrySize = symbolEntrySize(image.addressSize);
    for (std::size_t at = 0; at < entries.size(); at += entrySize) {
        const Bytes entry = entries.slice(at, entrySize);
        const std::uint8_t type = entry.u8(4);
        if ((type & kDebugStabBits) == 0 && (type & kTypeBits) == kDefinedInSection) {
            image.symbols.push_back({image.addressSize == 8 ? entry.u64(8) : entry.u32(8),
                                     sourceName(strings.text(entry.u32(0))),
                                     (type & kExternalBit) != 0});
        }
    }
}

std::vector<std::uint64_t> decodeFunctionStarts(Bytes deltas, std::uint64_t headerAddress) {
    // Enough for 64 bits. On a number padded past that, LLVM 14 shifts out of range.
    constexpr std::ptrdiff_t kLongestNumber = 10;
    const auto* next = reinterpret_cast<const std::uint8_t*>(deltas.view().data());
    const std::uint8_t* end = next + deltas.size();
    std::vector<std::uint64_t> starts;
    std::uint64_t address = headerAddress;
    while (next != end && *next != 0) {
        unsigned length = 0;
        const char* error = nullptr;
        const std::uint8_t* limit = next + std::min(end - next, kLongestNumber);
        address += llvm::decodeULEB128(next, &length, limit, &error);
        if (error != nullptr) {
            throw DamagedData("its function starts are malformed");
        }
        starts.push_back(address);
        next += length;
    }
    return starts;
}

} // namespace corelane::symbols
