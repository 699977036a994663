#pragma once

#include <filesystem>
#include <vector>

namespace corelane {

/// The files that the paths stand for: each once, with folders replaced by the files in them, and
/// sorted, so that the order in which they were given changes nothing.
/// Throws InputError for a path that does not exist and for a folder with no files.
std::vector<std::filesystem::path> listInputFiles(const std::vector<std::filesystem::path>& paths);

} // namespace corelane
