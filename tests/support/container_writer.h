#pragma once

#include "core/symbols/image_contents.h"

#include <filesystem>

/// Made-up kernel collections and shared caches, written from the layouts that XNU and dyld
/// publish. No tool of Apple's made any of them.
namespace corelane::test {

struct MadeUpFunction {
    /// From the start of the image's code.
    std::uint64_t offset = 0;
    /// Without Mach-O's underscore. Empty for a stripped function.
    std::string name{};
    bool isExternal = true;
};

struct MadeUpImage {
    /// A bundle identifier in a collection, a path in a cache.
    std::string name{};
    symbols::Uuid uuid{};
    std::vector<MadeUpFunction> functions{};
    std::uint64_t codeSize = 0x100;
};

symbols::Uuid madeUpUuid(std::uint8_t seed);

struct MadeUpCollection {
    static constexpr std::uint64_t kBase = 0xffff'fe00'0700'4000;

    std::vector<MadeUpImage> images{};
    /// Whether function starts still count as they did before the segments moved apart.
    bool hasStaleStarts = false;

    /// All headers come first, and all code long after them.
    static std::uint64_t headerOf(std::size_t image) { return kBase + (image + 1) * 0x4000; }
    static std::uint64_t codeOf(std::size_t image) { return kBase + 0x90'0000 + image * 0x2'0000; }

    std::string bytes() const;
};

enum class CacheVersion {
    OneFile,  ///< macOS 11: local symbols are in the file itself.
    Numbered, ///< macOS 12: subcaches .1 and .2, and a .symbols file.
    Suffixed  ///< From macOS 13: the header spells the suffixes.
};

/// With subcaches, the main file holds the first image, one subcache the others, and another the
/// symbol tables.
struct MadeUpCache {
    static constexpr std::uint64_t kBase = 0x1'8000'0000;
    /// From an image's header to its code.
    static constexpr std::uint64_t kCodeOffset = 0x400;

    symbols::Uuid uuid = madeUpUuid(0xca);
    std::vector<MadeUpImage> images{};
    CacheVersion version = CacheVersion::Suffixed;

    /// From the start of the cache.
    static std::uint64_t offsetOf(std::size_t image) { return (image + 1) * 0x1000; }

    /// Returns the main file.
    std::filesystem::path write(const std::filesystem::path& folder) const;
};

} // namespace corelane::test
