#include "core/base/output_file.h"

#include "core/base/draft_file.h"
#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/base/text.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

namespace corelane {
namespace {

namespace fs = std::filesystem;

void writeTo(const fs::path& path, const std::function<void(std::ostream&)>& write) {
    std::ofstream out(path, std::ios::binary);
    if (out) {
        write(out);
        out.close();
    }
    if (!out) {
        throw std::system_error(errno, std::generic_category());
    }
}

bool synchronise(int descriptor) {
#ifdef F_FULLFSYNC
    // The fsync of macOS leaves the data in the drive's cache. Not every file system has this.
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(descriptor) == 0;
}

/// Otherwise a power cut could leave the new name on a file with no content yet.
void flushToDisk(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    const int error = descriptor >= 0 && synchronise(descriptor) ? 0 : errno;
    close(descriptor);
    // Some file systems cannot do it.
    if (error != 0 && error != EINVAL && error != ENOTSUP) {
        throw std::system_error(error, std::generic_category());
    }
}

void writeAndRename(const fs::path& path, const std::function<void(std::ostream&)>& write) {
    const DraftFile draft(path);
    writeTo(draft.path(), write);
    flushToDisk(draft.path());
    if (std::error_code ignored; fs::exists(path, ignored)) {
        fs::permissions(draft.path(), fs::status(path).permissions(), ignored);
    }
    fs::rename(draft.path(), path);
}

} // namespace

void replaceFile(const fs::path& path, const std::function<void(std::ostream&)>& write) {
    try {
        const fs::file_status status = fs::status(path);
        // It is a link to whatever the shell has opened, perhaps for appending.
        const bool isOwnOutput = path != kStandardInput && descriptorNamedBy(path);
        if (!fs::exists(fs::symlink_status(path))) {
            writeAndRename(path, write);
        } else if (fs::is_regular_file(status) && !isOwnOutput) {
            writeAndRename(fs::canonical(path), write); // A link stays a link.
        } else {
            writeTo(path, write);
        }
    } catch (const std::system_error& error) {
        throw OutputError(printable(path.string()), "cannot be written: " + error.code().message());
    }
}

} // namespace corelane
