#pragma once

#include "core/model/ids.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace corelane {

/// Where the user says that a binary lay, for a recording that does not.
struct LoadAddress {
    /// The path of a binary or dSYM, or the UUID of one among the symbol files.
    std::string binary{};
    /// Of __TEXT; for a kernel or an extension that has one, of __TEXT_EXEC.
    std::uint64_t address = 0;
    /// Needed when several processes have frames there.
    std::optional<Pid> pid{};

    /// Reads "BINARY=0xADDRESS".
    static std::optional<LoadAddress> parse(std::string_view text);
};

struct SymbolOptions {
    /// Files and folders for this recording. One that is of no use gets a warning.
    std::vector<std::filesystem::path> paths{};
    /// Searched only when a frame needs a name.
    std::vector<std::filesystem::path> standingFolders{};
    std::vector<LoadAddress> loadAddresses{};
};

/// Whether the path is a dSYM, a binary or the like, and so no recording.
bool isSymbolPath(const std::filesystem::path& path);

struct BinaryInfo {
    std::string name;
    std::string architecture;
    std::string uuid;
};

/// The builds in a dSYM or binary: one for each architecture. None for anything else.
std::vector<BinaryInfo> listBinaries(const std::filesystem::path& path);

} // namespace corelane
