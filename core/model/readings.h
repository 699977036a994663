#pragma once

#include "core/base/time.h"
#include "core/model/ids.h"

#include <optional>

namespace corelane {

/// A stretch of one thermal state: "Nominal", "Fair", "Serious", "Critical" or "Unknown".
struct ThermalSpan {
    TimeRange range;
    StringId state;
    bool induced = false; ///< Set by a developer tool, not by heat.

    bool operator==(const ThermalSpan&) const = default;
};

/// The system's load over one interval, as Instruments works it out.
struct LoadReading {
    TimeRange range;
    double load = 0;
};

/// What Activity Monitor saw of one process in one of its intervals, about a second long.
struct ActivityReading {
    TimeRange range;
    ProcessId process;
    std::optional<bool> napping;
    std::optional<Nanos> cpuTotal; ///< From the start of the process to the end of the interval.
};

} // namespace corelane
