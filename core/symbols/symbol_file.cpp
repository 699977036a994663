#include "core/symbols/symbol_file.h"

#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/symbols/kernel_collection.h"
#include "core/symbols/mach_o.h"

#include <algorithm>

namespace corelane::symbols {
namespace {

namespace fs = std::filesystem;

/// An index may list thousands of files, so each is mapped again when it is needed.
std::function<ImageContents()> readerOf(const fs::path& path, Bytes file, Bytes slice,
                                        std::function<ImageContents(Bytes)> readSlice) {
    const auto offset = static_cast<std::uint64_t>(slice.view().data() - file.view().data());
    return [path, offset, size = slice.size(), readSlice = std::move(readSlice)] {
        const auto mapped = std::make_shared<const MappedFile>(path);
        ImageContents contents = readSlice(mapped->bytes().slice(offset, size));
        contents.storage = mapped;
        return contents;
    };
}

void listCollection(const fs::path& path, Bytes file, Bytes slice, SymbolFile& result) {
    for (const CollectionEntry& entry : entriesOfCollection(slice)) {
        const auto readEntry = [offset = entry.fileOffset](Bytes collection) {
            return readCollectionEntry(collection, offset);
        };
        if (entry.layout.segment(kHeaderSegment) != nullptr) {
            result.images.push_back({.uuid = entry.layout.uuid,
                                     .kind = FileKind::KernelCollection,
                                     .file = path,
                                     .name = entry.identifier,
                                     .codeSize = entry.layout.codeSegment().range.size,
                                     .read = readerOf(path, file, slice, readEntry)});
        }
    }
}

void listMachO(const fs::path& path, Bytes file, Bytes slice, SymbolFile& result) {
    const MachOHeader header = readMachOHeader(slice);
    if (!header.layout.uuid.isNull()) {
        result.images.push_back({.uuid = header.layout.uuid,
                                 .kind = header.hasDwarf ? FileKind::Dwarf : FileKind::Binary,
                                 .file = path,
                                 .name = path.filename(),
                                 .architecture = header.architecture,
                                 .codeSize = header.layout.codeSegment().range.size,
                                 .read = readerOf(path, file, slice, readMachO)});
    }
}

void listSlices(const fs::path& path, Bytes file, SymbolFile& result) {
    for (const Bytes slice : slicesOf(file)) {
        try {
            (isKernelCollection(slice) ? listCollection : listMachO)(path, file, slice, result);
        } catch (const DamagedData& error) {
            result.damage.emplace_back(error.what());
        }
    }
}

void listCache(const fs::path& path, SymbolFile& result) {
    const auto cache = std::make_shared<const SharedCache>(path);
    for (const CachedImage& image : cache->images()) {
        const auto read = [cache, &image] {
            ImageContents contents = cache->read(image);
            contents.storage = cache;
            return contents;
        };
        result.images.push_back({.uuid = image.uuid,
                                 .kind = FileKind::SharedCache,
                                 .file = path,
                                 .name = std::string(baseName(image.path)),
                                 .architecture = cache->architecture(),
                                 .codeSize = image.text.size,
                                 .read = read});
    }
    result.cache = cache;
    result.damage = cache->damage();
}

bool isRecognised(Bytes file) {
    return isMachO(file) || SharedCache::recognises(file) || isWrappedKernelCollection(file);
}

} // namespace

SymbolFile examineFile(const fs::path& path) {
    SymbolFile result;
    try {
        const MappedFile mapped(path);
        const Bytes file = mapped.bytes();
        // A dSYM's DWARF folder holds nothing else, so there even an empty file is worth a word.
        result.recognised = isRecognised(file) || (path.parent_path().filename() == "DWARF" &&
                                                   !path.filename().string().starts_with('.'));
        if (isMachO(file)) {
            listSlices(path, file, result);
        } else if (SharedCache::recognises(file)) {
            listCache(SharedCache::mainFileOf(path), result);
        } else if (isWrappedKernelCollection(file)) {
            throw DamagedData(
                "it is compressed inside an IMG4 wrapper, and must be unpacked first");
        } else if (result.recognised) {
            throw DamagedData("it has no Mach-O header");
        }
    } catch (const DamagedData& error) {
        result.damage.emplace_back(error.what());
    }
    return result;
}

bool holdsSymbols(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
        constexpr std::array<std::string_view, 6> kBundles{".dSYM", ".app", ".framework",
                                                           ".kext", ".kdk", ".xcarchive"};
        return std::ranges::any_of(kBundles, [&path](std::string_view extension) {
            return hasExtension(path, extension);
        });
    }
    try {
        return fs::is_regular_file(path, error) && isRecognised(MappedFile(path).bytes());
    } catch (const DamagedData&) {
        return false;
    }
}

} // namespace corelane::symbols
