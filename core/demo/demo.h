#pragma once

#include "core/demo/simulation.h"

#include <filesystem>

namespace corelane::demo {

/// Simulates the scenario and writes it into the folder, which is made if need be, as the files
/// that `xctrace export` would give. Each is marked as simulated. Throws OutputError, also in place
/// of overwriting a file that is not a demo's.
std::vector<std::filesystem::path> writeDemo(const std::filesystem::path& folder,
                                             const Scenario& scenario = appNapScenario());

} // namespace corelane::demo
