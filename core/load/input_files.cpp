#include "core/load/input_files.h"

#include "core/io/byte_source.h"

#include <map>

namespace corelane {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> filesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code ignored;
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (!hidden && entry->is_regular_file(ignored)) {
            files.push_back(entry->path());
        }
    }
    if (error) {
        throw InputError(displayName(folder), "cannot be read: " + error.message());
    }
    if (files.empty()) {
        throw InputError(displayName(folder), "the folder has no files directly in it");
    }
    return files;
}

} // namespace

std::vector<fs::path> listInputFiles(const std::vector<fs::path>& paths) {
    std::map<fs::path, fs::path> byIdentity;
    const auto add = [&byIdentity](const fs::path& file) {
        std::error_code error; // A pipe has no canonical path.
        const fs::path canonical = file == kStandardInput ? file : fs::canonical(file, error);
        byIdentity.emplace(error ? file : canonical, file);
    };
    for (const fs::path& path : paths) {
        std::error_code error;
        if (path == kStandardInput) {
            add(path);
        } else if (fs::is_directory(path, error)) {
            std::ranges::for_each(filesIn(path), add);
        } else if (error) {
            throw InputError(displayName(path), "cannot be opened: " + error.message());
        } else {
            add(path);
        }
    }
    std::vector<fs::path> files;
    files.reserve(byIdentity.size());
    for (const auto& entry : byIdentity) {
        files.push_back(entry.second);
    }
    return files;
}

} // namespace corelane
