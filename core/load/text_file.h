#pragma once

#include <filesystem>
#include <string>

namespace corelane {

/// A small text that the user wrote, in UTF-8 and without a byte order mark. Throws InputError.
std::string readTextFile(const std::filesystem::path& file);

} // namespace corelane
