#include "core/model/reading_limits.h"

#include "core/model/catalog/catalog.h"

#include <algorithm>

namespace corelane {

bool isPossibleFigure(double value) {
    constexpr double kLargest = 1e12;
    return value >= 0 && value <= kLargest;
}

bool TaskReadingLimit::admit(const TaskReading& reading) {
    // 32 years, which is a ninth of what Nanos can hold.
    constexpr double kMaxCpuSeconds = 1e9;
    const std::array<std::optional<double>, 5> figures{reading.cores, reading.interruptWakeups,
                                                       reading.idleWakeups, reading.energyImpact,
                                                       reading.performanceShare};
    const bool arePossible = std::ranges::all_of(
        figures, [](std::optional<double> figure) { return isPossibleFigure(figure.value_or(0)); });
    const double seconds = reading.cores * ratio(reading.range.length(), 1s);
    if (!arePossible || reading.cores > Catalog::kMaxCores || seconds < 0 ||
        seconds > kMaxCpuSeconds - cpuSeconds_) {
        return false;
    }
    cpuSeconds_ += seconds;
    return true;
}

} // namespace corelane
