#pragma once

#include "core/base/time.h"

namespace corelane {

/// What the times of a table are counted on.
enum class ClockKind {
    /// An Apple recording's own time, to which other clocks are fitted.
    Recording,
    /// From 1970, in UTC.
    Wall,
    /// From midnight, on an unknown date in an unknown zone.
    TimeOfDay,
    /// From the start of the machine.
    Uptime,
    /// From the start of the tool.
    Own
};

struct Clock {
    ClockKind kind = ClockKind::Recording;
    /// What the clock read at the table's time 0.
    Nanos origin{};
};

/// Reads "1.5s" or "-200ms".
std::optional<Nanos> parseOffset(std::string_view text);

/// Reads "12.5" exactly, down to nanoseconds.
std::optional<Nanos> parseSeconds(std::string_view text);

/// Reads "08:52:52" or "08:52:52.217953".
std::optional<Nanos> parseTimeOfDay(std::string_view text);

/// The time from 1970 of "2025-03-24T16:57:20Z", "2026-01-26 01:04:55.834 +1000" or
/// "Sat Nov  8 15:54:21 2025 +0900". The zone is required.
std::optional<Nanos> parseWallTime(std::string_view text);

} // namespace corelane
