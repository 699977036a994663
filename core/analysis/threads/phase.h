#pragma once

#include "core/base/id.h"

#include <array>
#include <string_view>

namespace corelane {

/// What a thread's time went to: the nine states of thread state analysis, and a few beside them.
enum class Phase : std::uint8_t {
    User,
    Kernel,
    /// On a core, where no calls are recorded to tell user from kernel time.
    Running,
    Runnable,
    Swapping,
    Disk,
    Network,
    Sleeping,
    Lock,
    Idle,
    Suspended,
    /// Forced to idle by the system.
    Throttled,
    Unknown
};

inline constexpr std::size_t kPhaseCount = indexOf(Phase::Unknown) + 1;

constexpr std::string_view nameOf(Phase phase) {
    constexpr std::array<std::string_view, kPhaseCount> kNames{
        "User",     "Kernel", "Running", "Runnable",  "Swapping",  "Disk",   "Network",
        "Sleeping", "Lock",   "Idle",    "Suspended", "Throttled", "Unknown"};
    return kNames[indexOf(phase)];
}

} // namespace corelane
