#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace corelane {

using WriteContents = std::function<void(std::ostream&)>;

/// Replaces the file only once all of it is written. Throws OutputError, and what `write` throws.
void writeWholeFile(const std::filesystem::path& path, const WriteContents& write);

} // namespace corelane
