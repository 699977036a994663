#pragma once

#include "core/symbols/uuid.h"

#include <filesystem>
#include <span>
#include <vector>

namespace corelane::symbols {

/// The dSYMs that Spotlight knows by these UUIDs. None when `mdfind` cannot be run.
std::vector<std::filesystem::path> askSpotlight(const std::filesystem::path& mdfind,
                                                std::span<const Uuid> uuids);

} // namespace corelane::symbols
