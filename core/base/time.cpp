#include "core/base/time.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <array>

namespace corelane {
namespace {

struct TimeUnit {
    std::string_view symbol;
    Nanos size;
};

/// Largest first; a later entry of the same size is only another spelling.
constexpr std::array kUnits{TimeUnit{"s", 1s}, TimeUnit{"ms", 1ms}, TimeUnit{"µs", 1us},
                            TimeUnit{"us", 1us}, TimeUnit{"ns", 1ns}};

} // namespace

Nanos roundStepOver(Nanos least) {
    for (Nanos decade = 1ns;; decade *= 10) {
        for (const int multiple : {1, 2, 5}) {
            if (decade * multiple >= least) {
                return decade * multiple;
            }
        }
    }
}

std::string formatDuration(Nanos duration) {
    if (duration < 0ns) {
        return "-" + formatDuration(-std::max(duration, -Nanos::max()));
    }
    for (const TimeUnit& unit : kUnits) {
        const double value = ratio(duration, unit.size);
        if (value >= 1 && unit.size > 1ns) {
            const int decimals = value >= 100 ? 0 : (value >= 10 ? 1 : 2);
            return fmt::format("{:.{}f} {}", value, decimals, unit.symbol);
        }
    }
    return fmt::format("{} ns", duration.count());
}

std::string formatTime(Nanos time, Nanos resolution) {
    int decimals = 0;
    for (Nanos step = 1s; step > std::max(resolution, 1ns); step /= 10) {
        ++decimals;
    }
    return fmt::format("{:.{}f} s", ratio(time, 1s), decimals);
}

std::string formatRange(TimeRange range) {
    range.start = std::min(range.start, range.end);
    const Nanos resolution = std::min<Nanos>(1ms, range.length() / 10);
    return formatTime(range.start, resolution) + " to " + formatTime(range.end, resolution);
}

std::optional<Nanos> parseTime(std::string_view text) {
    if (text == "0") {
        return 0ns;
    }
    const std::size_t unitStart = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::optional<double> value = parseDecimal(text.substr(0, unitStart));
    for (const TimeUnit& unit : kUnits) {
        const bool matches = trim(text.substr(unitStart)) == unit.symbol;
        if (matches && value && *value <= ratio(kMaxTime, unit.size)) {
            return scaled(unit.size, *value);
        }
    }
    return std::nullopt;
}

} // namespace corelane
