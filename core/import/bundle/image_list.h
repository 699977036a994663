#pragma once

#include "core/base/bytes.h"

#include <string>
#include <vector>

namespace corelane::bundle {

/// The binaries that were loaded in a process or the kernel, as form.template lists them.
struct ImageList {
    struct Segment {
        std::string_view name;
        std::uint64_t address = 0;
        std::uint64_t size = 0;
    };

    struct Entry {
        std::string uuid;
        std::string_view path;
        /// Only segments of code. The others, such as __LINKEDIT, overlap between images.
        std::vector<Segment> segments;
    };

    std::vector<Entry> images;
    /// Empty when the list names no shared cache.
    std::string cacheUuid;
    std::uint64_t cacheBase = 0;
};

/// Views point into the bytes. Throws DamagedData.
ImageList parseImageList(Bytes bytes);

} // namespace corelane::bundle
