#include "core/export/output_file.h"

#include "core/base/error.h"

#include <cerrno>
#include <fstream>
#include <random>

namespace corelane {
namespace {

namespace fs = std::filesystem;

void writeTo(const fs::path& path, const std::string& name, const WriteContents& write) {
    std::ofstream out(path, std::ios::binary);
    if (out) {
        write(out);
        out.close();
    }
    if (!out) {
        throw OutputError(name, "cannot be written: " + std::generic_category().message(errno));
    }
}

} // namespace

void writeWholeFile(const fs::path& path, const WriteContents& write) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        writeTo(path, path.string(), write); // A rename would replace the link or the device.
        return;
    }
    const fs::path draft = path.string() + ".part" + std::to_string(std::random_device()());
    try {
        writeTo(draft, path.string(), write);
        fs::rename(draft, path, error);
        if (error) {
            throw OutputError(path.string(), "cannot be written: " + error.message());
        }
    } catch (...) {
        fs::remove(draft, error);
        throw;
    }
}

} // namespace corelane
