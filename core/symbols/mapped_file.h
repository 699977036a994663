#pragma once

#include "core/base/bytes.h"

#include <filesystem>

namespace corelane::symbols {

/// A whole file in memory, read only. Symbol files run to gigabytes, of which little is touched.
class MappedFile {
public:
    /// Throws DamagedData with the system's reason.
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    Bytes bytes() const { return Bytes({static_cast<const char*>(start_), size_}); }

private:
    void* start_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace corelane::symbols
