#pragma once

#include <filesystem>
#include <vector>

namespace corelane {

/// The files and bundles that the paths stand for: each once, and sorted, so that the order in
/// which they were given changes nothing. A folder stands for the files and bundles directly in it,
/// and anything inside a bundle for that bundle. Throws InputError for a path that does not exist
/// and for a folder with no files.
std::vector<std::filesystem::path> listInputFiles(const std::vector<std::filesystem::path>& paths);

/// Whether the path is the folder of a `.trace` bundle, under any name.
bool isBundleFolder(const std::filesystem::path& path);

} // namespace corelane
