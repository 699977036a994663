#pragma once

#include "core/symbols/image_contents.h"
#include "core/symbols/mapped_file.h"

#include <deque>
#include <functional>

namespace corelane::symbols {

/// A system library in the shared cache.
struct CachedImage {
    Uuid uuid;
    std::string path;
    /// Its __TEXT segment, counted from the start of the cache. One slide moves the whole cache.
    AddressRange text;
};

/// dyld's shared cache: a main file, its subcaches, and perhaps a file of local symbols.
/// The layout is that of dyld's dyld_cache_format.h.
class SharedCache {
public:
    static bool recognises(Bytes file);
    /// The main file of the cache that a file belongs to, going by its name.
    static std::filesystem::path mainFileOf(const std::filesystem::path& file);

    /// Throws DamagedData. A missing or damaged subcache costs only the images that need it.
    explicit SharedCache(const std::filesystem::path& mainFile);

    const Uuid& uuid() const { return uuid_; }
    const std::string& architecture() const { return architecture_; }
    /// By address.
    const std::vector<CachedImage>& images() const { return images_; }
    /// Null when no library's __TEXT is that far from the start of the cache.
    const CachedImage* imageAt(std::uint64_t offset) const;
    /// A clause for each of the cache's other files that cannot be used.
    const std::vector<std::string>& damage() const { return damage_; }

    /// The views last as long as the cache. Throws DamagedData.
    ImageContents read(const CachedImage& image) const;

private:
    struct Mapping {
        std::uint64_t address = 0;
        Bytes bytes;
    };

    void addMappings(Bytes file);
    void readImages(Bytes header);
    void openSubcaches(Bytes header, const std::string& stem);
    void openLocalSymbols(Bytes header, const std::string& stem);
    void usePart(const std::string& path, const Uuid& uuid, const std::function<void(Bytes)>& use);
    void addLocalSymbols(const CachedImage& image, ImageContents& contents) const;
    /// From that address to the end of its mapping.
    Bytes bytesAt(std::uint64_t address) const;

    std::deque<MappedFile> files_;
    Uuid uuid_;
    std::string architecture_;
    std::uint64_t base_ = 0;
    std::vector<Mapping> mappings_;
    std::vector<CachedImage> images_;
    Bytes localSymbols_;
    bool hasWideLocalEntries_ = false;
    std::vector<std::string> damage_;
};

} // namespace corelane::symbols
