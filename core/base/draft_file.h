#pragma once

#include <atomic>
#include <filesystem>

namespace corelane {

/// A name beside a file, for writing its replacement. Whatever has that name is removed when this
/// goes, and also when SIGINT, SIGTERM or SIGHUP ends the program.
class DraftFile {
public:
    explicit DraftFile(const std::filesystem::path& beside);
    ~DraftFile();
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    /// Where the signal handler finds the name. Null when too many files are being written.
    std::atomic<const char*>* slot_ = nullptr;
};

} // namespace corelane
