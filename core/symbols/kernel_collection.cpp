#include "core/symbols/kernel_collection.h"

#include "core/base/text.h"
#include "core/symbols/embedded_image.h"

#include <algorithm>

namespace corelane::symbols {
namespace {

constexpr std::uint32_t kFilesetType = 0xc;
constexpr std::size_t kFileTypeOffset = 12;
constexpr std::uint32_t kFilesetEntryCommand = 0x8000'0035;

Bytes from(Bytes bytes, std::uint64_t offset) {
    return bytes.slice(offset, bytes.size() - std::min<std::uint64_t>(offset, bytes.size()));
}

/// Whether the function starts, moved by `shift`, lie in code and meet most of the symbols there.
bool startsFit(const ImageContents& image, std::uint64_t shift) {
    const Segment& code = image.layout.codeSegment();
    std::size_t symbols = 0;
    std::size_t met = 0;
    for (const Symbol& symbol : image.symbols) {
        if (code.range.contains(symbol.address)) {
            ++symbols;
            met += std::ranges::binary_search(image.functionStarts, symbol.address - shift) ? 1 : 0;
        }
    }
    return 2 * met >= symbols && image.layout.holdsCode(image.functionStarts.front() + shift);
}

/// Function starts count from __TEXT, which has moved apart from the code. Whether a collection's
/// builder corrected them is not documented, so the symbols decide.
void alignFunctionStarts(ImageContents& image) {
    const std::vector<AddressRange>& sections = image.layout.codeSegment().code;
    if (image.functionStarts.empty() || sections.empty() || startsFit(image, 0)) {
        return;
    }
    const std::uint64_t shift = sections.front().start - image.functionStarts.front();
    if (!startsFit(image, shift)) {
        image.functionStarts.clear();
    }
    for (std::uint64_t& start : image.functionStarts) {
        start += shift;
    }
}

} // namespace

bool isKernelCollection(Bytes slice) {
    return slice.size() >= kFileTypeOffset + 4 && slice.u32(kFileTypeOffset) == kFilesetType;
}

bool isWrappedKernelCollection(Bytes file) {
    // A DER sequence whose first strings are the wrapper's kind and the payload's.
    constexpr std::size_t kHeadSize = 48;
    const std::string_view head = file.view().substr(0, kHeadSize);
    return head.starts_with('\x30') && contains(head, "IM4P") && contains(head, "krnl");
}

std::vector<CollectionEntry> entriesOfCollection(Bytes collection) {
    std::vector<CollectionEntry> entries;
    for (const auto& [type, command] : loadCommandsOf(collection)) {
        if (type == kFilesetEntryCommand) {
            const std::uint64_t offset = command.u64(16);
            entries.push_back({std::string(command.text(command.u32(24))), offset,
                               readEmbeddedLayout(from(collection, offset))});
        }
    }
    return entries;
}

ImageContents readCollectionEntry(Bytes collection, std::uint64_t fileOffset) {
    ImageContents image = readEmbeddedImage(
        from(collection, fileOffset),
        [collection](const ImageLayout&, std::uint64_t at) { return from(collection, at); });
    alignFunctionStarts(image);
    return image;
}

} // namespace corelane::symbols
