#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace corelane {

/// Writes a draft beside the file and renames it, so that a failure, a full disk or a kill leaves
/// the old file whole, and Ctrl+C no draft. A device or a pipe is written to directly. Throws
/// OutputError, and whatever `write` throws.
void replaceFile(const std::filesystem::path& path,
                 const std::function<void(std::ostream&)>& write);

} // namespace corelane
