#include "core/symbols/shared_cache.h"

#include "core/base/text.h"
#include "core/symbols/embedded_image.h"

#include <fmt/format.h>

#include <algorithm>

namespace corelane::symbols {
namespace {

constexpr std::string_view kMagic = "dyld_v1";
constexpr std::size_t kMagicSize = 16;

/// Offsets in dyld_cache_header. It has grown over the years, and ends where the mappings start.
enum HeaderField : std::uint32_t {
    MappingOffset = 16,
    MappingCount = 20,
    LocalSymbolsOffset = 72,
    LocalSymbolsSize = 80,
    CacheUuid = 88,
    ImagesTextOffset = 136,
    ImagesTextCount = 144,
    SubcacheOffset = 392,
    SubcacheCount = 396,
    SymbolFileUuid = 400,
    CacheSubType = 456
};

/// Offsets in dyld_cache_local_symbols_info.
enum LocalSymbolsField : std::uint32_t {
    NlistOffset = 0,
    NlistCount = 4,
    StringsOffset = 8,
    StringsSize = 12,
    EntriesOffset = 16,
    EntriesCount = 20
};

constexpr std::size_t kMappingSize = 32;
constexpr std::size_t kImageTextSize = 32;
constexpr std::size_t kOldSubcacheSize = 24;
constexpr std::size_t kSuffixSize = 32;

bool has(Bytes header, HeaderField field) {
    return header.u32(MappingOffset) > field;
}

Bytes localSymbolsIn(Bytes file) {
    return file.slice(file.u64(LocalSymbolsOffset), file.u64(LocalSymbolsSize));
}

/// What the other files' suffixes are added to.
std::string stemOf(std::filesystem::path mainFile) {
    return (mainFile.extension() == ".development" ? mainFile.replace_extension() : mainFile);
}

} // namespace

bool SharedCache::recognises(Bytes file) {
    return file.view().starts_with(kMagic);
}

std::filesystem::path SharedCache::mainFileOf(const std::filesystem::path& file) {
    const std::string name = file.filename();
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) {
        return file;
    }
    const std::string suffix = name.substr(dot + 1);
    const bool isPart = suffix.ends_with("symbols") || (!suffix.empty() && isDigit(suffix.front()));
    return isPart ? file.parent_path() / name.substr(0, dot) : file;
}

SharedCache::SharedCache(const std::filesystem::path& mainFile) {
    const Bytes header = files_.emplace_back(mainFile).bytes();
    if (!recognises(header) || !has(header, ImagesTextCount)) {
        throw DamagedData("its header is not that of a shared cache with a table of UUIDs");
    }
    uuid_ = Uuid::at(header, CacheUuid);
    architecture_ = printable(trim(header.slice(0, kMagicSize).text(kMagic.size())));
    addMappings(header);
    if (mappings_.empty()) {
        throw DamagedData("it maps nothing");
    }
    base_ = mappings_.front().address;
    readImages(header);
    openSubcaches(header, stemOf(mainFile));
    openLocalSymbols(header, stemOf(mainFile));
}

void SharedCache::addMappings(Bytes file) {
    const Bytes table = file.array(file.u32(MappingOffset), file.u32(MappingCount), kMappingSize);
    for (std::size_t at = 0; at < table.size(); at += kMappingSize) {
        mappings_.push_back({table.u64(at), file.slice(table.u64(at + 16), table.u64(at + 8))});
    }
}

void SharedCache::readImages(Bytes header) {
    const Bytes table =
        header.array(header.u64(ImagesTextOffset), header.u64(ImagesTextCount), kImageTextSize);
    for (std::size_t at = 0; at < table.size(); at += kImageTextSize) {
        images_.push_back({.uuid = Uuid::at(table, at),
                           .path = std::string(header.text(table.u32(at + 28))),
                           .text = {table.u64(at + 16) - base_, table.u32(at + 24)}});
    }
    std::ranges::sort(images_, {}, [](const CachedImage& image) { return image.text.start; });
}

const CachedImage* SharedCache::imageAt(std::uint64_t offset) const {
    const auto after = std::ranges::upper_bound(
        images_, offset, {}, [](const CachedImage& image) { return image.text.start; });
    const bool holds = after != images_.begin() && std::prev(after)->text.contains(offset);
    return holds ? &*std::prev(after) : nullptr;
}

void SharedCache::openSubcaches(Bytes header, const std::string& stem) {
    if (!has(header, SubcacheCount)) {
        return;
    }
    // macOS 12 numbers its subcaches. Later versions spell out each suffix.
    const bool hasSuffixes = has(header, CacheSubType);
    const std::size_t entrySize = kOldSubcacheSize + (hasSuffixes ? kSuffixSize : 0);
    const Bytes table =
        header.array(header.u32(SubcacheOffset), header.u32(SubcacheCount), entrySize);
    for (std::size_t at = 0; at < table.size(); at += entrySize) {
        const std::string suffix =
            hasSuffixes ? std::string(table.slice(at + kOldSubcacheSize, kSuffixSize).text())
                        : fmt::format(".{}", at / entrySize + 1);
        if (!suffix.starts_with('.') || contains(suffix, "/")) {
            throw DamagedData("its list of subcaches is malformed");
        }
        usePart(stem + suffix, Uuid::at(table, at), [this](Bytes file) { addMappings(file); });
    }
}

void SharedCache::openLocalSymbols(Bytes header, const std::string& stem) {
    hasWideLocalEntries_ = has(header, SymbolFileUuid);
    const Uuid uuid = hasWideLocalEntries_ ? Uuid::at(header, SymbolFileUuid) : Uuid();
    if (uuid.isNull()) {
        localSymbols_ = localSymbolsIn(header);
    } else {
        usePart(stem + ".symbols", uuid,
                [this](Bytes file) { localSymbols_ = localSymbolsIn(file); });
    }
}

void SharedCache::usePart(const std::string& path, const Uuid& uuid,
                          const std::function<void(Bytes)>& use) {
    try {
        const Bytes file = files_.emplace_back(path).bytes();
        if (Uuid::at(file, CacheUuid) != uuid) {
            throw DamagedData("it belongs to another cache");
        }
        use(file);
    } catch (const DamagedData& error) {
        damage_.push_back(fmt::format("its part {}: {}", baseName(path), error.what()));
    }
}

Bytes SharedCache::bytesAt(std::uint64_t address) const {
    for (const Mapping& mapping : mappings_) {
        if (const std::uint64_t offset = address - mapping.address; offset < mapping.bytes.size()) {
            return mapping.bytes.slice(offset, mapping.bytes.size() - offset);
        }
    }
    throw DamagedData("an image lies outside the parts that can be read");
}

ImageContents SharedCache::read(const CachedImage& image) const {
    // An image's file offsets are those of whichever subcache holds its __LINKEDIT.
    const auto linkEdit = [this](const ImageLayout& layout, std::uint64_t fileOffset) {
        const Segment* segment = layout.segment("__LINKEDIT");
        if (segment == nullptr) {
            throw DamagedData("an image has no __LINKEDIT segment");
        }
        return bytesAt(segment->range.start + fileOffset - segment->fileOffset);
    };
    ImageContents contents = readEmbeddedImage(bytesAt(base_ + image.text.start), linkEdit);
    addLocalSymbols(image, contents);
    return contents;
}

void SharedCache::addLocalSymbols(const CachedImage& image, ImageContents& contents) const {
    const Bytes& info = localSymbols_;
    if (info.size() == 0) {
        return;
    }
    const std::size_t symbolSize = symbolEntrySize(contents.addressSize);
    const Bytes symbols = info.array(info.u32(NlistOffset), info.u32(NlistCount), symbolSize);
    const Bytes strings = info.slice(info.u32(StringsOffset), info.u32(StringsSize));

    // An entry is the image's offset, the index of its first symbol, and their number.
    const std::size_t offsetSize = hasWideLocalEntries_ ? 8 : 4;
    const std::size_t entrySize = offsetSize + 8;
    const Bytes entries = info.array(info.u32(EntriesOffset), info.u32(EntriesCount), entrySize);
    for (std::size_t at = 0; at < entries.size(); at += entrySize) {
        if ((hasWideLocalEntries_ ? entries.u64(at) : entries.u32(at)) == image.text.start) {
            const std::uint64_t first = entries.u32(at + offsetSize);
            const std::uint64_t count = entries.u32(at + offsetSize + 4);
            addSymbols(contents, symbols.array(first * symbolSize, count, symbolSize), strings);
            return;
        }
    }
}

} // namespace corelane::symbols
