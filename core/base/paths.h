#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace corelane {

/// The path that stands for standard input.
inline constexpr std::string_view kStandardInput = "-";

/// The descriptor that a path such as "-", /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptorNamedBy(const std::filesystem::path& path);

/// False for standard input and for pipes.
bool canBeReadAgain(const std::filesystem::path& input);

/// Whether the descriptor is open on this very file.
bool isOpenOn(int descriptor, const std::filesystem::path& file);

/// The folders of $PATH, in order. An empty entry is the working folder.
std::vector<std::filesystem::path> foldersOnPath();

/// Ignores a last slash, and the case of letters, as a Mac's disks do.
bool hasExtension(const std::filesystem::path& path, std::string_view extension);

} // namespace corelane
