#include "core/symbols/embedded_image.h"

namespace corelane::symbols {
namespace {

constexpr std::uint32_t kMagic64 = 0xfeedfacf;
constexpr std::size_t kHeaderSize = 32;
constexpr std::size_t kCommandHeaderSize = 8;
constexpr std::size_t kSegmentSize = 72;
constexpr std::size_t kSectionSize = 80;
constexpr std::size_t kNameFieldSize = 16;

constexpr std::uint32_t kSymbolTableCommand = 0x2;
constexpr std::uint32_t kSegmentCommand = 0x19;
constexpr std::uint32_t kUuidCommand = 0x1b;
constexpr std::uint32_t kFunctionStartsCommand = 0x26;

Segment readSegment(Bytes command) {
    Segment segment{.name = std::string(command.slice(8, kNameFieldSize).text()),
                    .range = {command.u64(24), command.u64(32)},
                    .fileOffset = command.u64(40)};
    const Bytes sections = command.array(kSegmentSize, command.u32(64), kSectionSize);
    for (std::size_t at = 0; at < sections.size(); at += kSectionSize) {
        if (isCodeSection(sections.u32(at + 64))) {
            segment.code.push_back({sections.u64(at + 32), sections.u64(at + 40)});
        }
    }
    return segment;
}

} // namespace

std::vector<LoadCommand> loadCommandsOf(Bytes image) {
    if (image.u32(0) != kMagic64) {
        throw DamagedData("an image in it has no 64-bit Mach-O header");
    }
    const Bytes all = image.slice(kHeaderSize, image.u32(20));
    std::vector<LoadCommand> commands;
    std::uint64_t at = 0;
    for (std::uint32_t remaining = image.u32(16); remaining > 0; --remaining) {
        const Bytes command = all.slice(at, all.u32(at + 4));
        if (command.size() < kCommandHeaderSize) {
            throw DamagedData("a load command is too short");
        }
        commands.push_back({command.u32(0), command});
        at += command.size();
    }
    return commands;
}

ImageLayout readEmbeddedLayout(Bytes image) {
    ImageLayout layout;
    for (const auto& [type, command] : loadCommandsOf(image)) {
        if (type == kUuidCommand) {
            layout.uuid = Uuid::at(command, kCommandHeaderSize);
        } else if (type == kSegmentCommand) {
            layout.segments.push_back(readSegment(command));
        }
    }
    return layout;
}

ImageContents readEmbeddedImage(Bytes image, const LinkEditReader& linkEdit) {
    ImageContents contents{.layout = readEmbeddedLayout(image)};
    const auto table = [&](std::uint32_t offset, std::uint32_t count, std::size_t itemSize) {
        return count == 0 ? Bytes() : linkEdit(contents.layout, offset).array(0, count, itemSize);
    };
    for (const auto& [type, command] : loadCommandsOf(image)) {
        if (type == kSymbolTableCommand) {
            const std::size_t entrySize = symbolEntrySize(contents.addressSize);
            addSymbols(contents, table(command.u32(8), command.u32(12), entrySize),
                       table(command.u32(16), command.u32(20), 1));
        } else if (type == kFunctionStartsCommand) {
            contents.functionStarts = decodeFunctionStarts(
                table(command.u32(8), command.u32(12), 1), contents.layout.headerAddress());
        }
    }
    return contents;
}

} // namespace corelane::symbols
