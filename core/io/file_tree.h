#pragma once

#include "core/io/byte_source.h"

#include <map>
#include <vector>

namespace corelane {

/// The regular files in a folder or an archive, read in place. A name is only ever looked up in the
/// listing, so no path from an archive reaches the file system.
class FileTree {
public:
    virtual ~FileTree() = default;

    /// Paths with '/' and no leading "./", and their sizes. The Finder's litter is left out.
    const std::map<std::string, std::uint64_t>& files() const { return files_; }

    /// Announces files before they are opened, so that an archive is gone through once for them
    /// all.
    virtual void prepare(const std::vector<std::string>& names) = 0;

    /// Several threads may open prepared files at once. Throws DamagedData for one that cannot be
    /// read.
    virtual std::unique_ptr<ByteSource> open(const std::string& name) const = 0;

    /// Why the listing may be incomplete, or empty.
    virtual std::string damage() const { return {}; }

protected:
    void addFile(std::string_view name, std::uint64_t size);

private:
    std::map<std::string, std::uint64_t> files_;
};

/// Throws InputError when it cannot be listed.
std::unique_ptr<FileTree> openFolder(const std::filesystem::path& folder);

/// Whether bytes that start like this, once decompressed, are a zip or tar archive.
bool isArchive(std::string_view head);

/// Opens a zip, or a tar that may be compressed with gzip or zstd. Throws InputError.
std::unique_ptr<FileTree> openArchive(const std::filesystem::path& file, const Progress& progress);

/// The same for an archive that can be read only once, such as a pipe. It is held in memory.
std::unique_ptr<FileTree> openArchive(ByteSource& source, const std::string& name,
                                      const Progress& progress);

/// Throws DamagedData when the source is damaged or has more than `limit` bytes.
std::string readAll(ByteSource& source, std::uint64_t limit);

} // namespace corelane
