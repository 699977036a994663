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
        if (!hidden && (entry->is_regular_file(ignored) || isBundleFolder(entry->path()))) {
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

/// The bundle that the path is or lies in, or else the path itself.
fs::path bundleOrSelf(const fs::path& path) {
    std::error_code error;
    fs::path folder = isBundleFolder(path) ? fs::path() : fs::canonical(path, error).parent_path();
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
        if (isBundleFolder(folder)) {
            return folder;
        }
    }
    return path;
}

} // namespace

bool isBundleFolder(const fs::path& path) {
    std::error_code error;
    const auto has = [&](const char* name) {
        return fs::exists(path / name, error);
    };
    return has("corespace/MANIFEST.plist") || has("corespace/currentRun") ||
           has("corespace/run1") || has("form.template") || has("Trace1.run");
}

std::vector<fs::path> listInputFiles(const std::vector<fs::path>& paths) {
    std::map<fs::path, fs::path> byIdentity;
    const auto add = [&byIdentity](const fs::path& file) {
        std::error_code error; // A pipe has no canonical path.
        const fs::path canonical = file == kStandardInput ? file : fs::canonical(file, error);
        byIdentity.emplace(error ? file : canonical, file);
    };
    for (const fs::path& path : paths) {
        std::error_code error;
        const bool isFolder = path != kStandardInput && fs::is_directory(path, error);
        if (error) {
            throw InputError(displayName(path), "cannot be opened: " + error.message());
        }
        const fs::path input = path == kStandardInput ? path : bundleOrSelf(path);
        std::ranges::for_each(
            isFolder && !isBundleFolder(input) ? filesIn(input) : std::vector{input}, add);
    }
    std::vector<fs::path> files;
    files.reserve(byIdentity.size());
    for (const auto& entry : byIdentity) {
        files.push_back(entry.second);
    }
    return files;
}

} // namespace corelane
