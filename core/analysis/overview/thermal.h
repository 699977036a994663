#pragma once

#include "core/model/trace.h"

namespace corelane {

/// A stretch of one thermal state, such as "Nominal" or "Serious".
struct ThermalPeriod {
    TimeRange range;
    StringId state;
    bool induced = false; ///< Set by a developer tool, not by heat.

    bool operator==(const ThermalPeriod&) const = default;
};

constexpr bool isCalm(std::string_view thermalState) {
    return thermalState == "Nominal" || thermalState == "Unknown";
}

/// From Instruments' table and from powermetrics', in time order.
std::vector<ThermalPeriod> thermalPeriods(const Trace& trace);

} // namespace corelane
