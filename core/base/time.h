#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace corelane {

/// A length of time, or a moment counted from the start of the recording.
using Nanos = std::chrono::nanoseconds;
using namespace std::chrono_literals;

/// The latest moment that importers accept: 52 days. Sums over thousands of lanes still fit.
inline constexpr Nanos kMaxTime{std::int64_t{1} << 52};

/// From `start` up to, but not including, `end`.
struct TimeRange {
    Nanos start{};
    Nanos end{};

    static constexpr TimeRange everything() { return {0ns, 2 * kMaxTime}; }

    constexpr Nanos length() const { return std::max(end - start, 0ns); }
    constexpr Nanos middle() const { return start + length() / 2; }
    constexpr bool empty() const { return end <= start; }
    constexpr bool contains(Nanos time) const { return start <= time && time < end; }
    constexpr bool overlaps(TimeRange other) const { return !clippedTo(other).empty(); }
    constexpr TimeRange clippedTo(TimeRange other) const {
        return {std::max(start, other.start), std::min(end, other.end)};
    }
    constexpr bool operator==(const TimeRange&) const = default;
};

/// part / whole, or 0 when the whole is empty.
inline double ratio(Nanos part, Nanos whole) {
    return whole > 0ns ? static_cast<double>(part.count()) / static_cast<double>(whole.count()) : 0;
}

inline Nanos scaled(Nanos time, double factor) {
    return std::chrono::round<Nanos>(std::chrono::duration<double, std::nano>(time) * factor);
}

/// The first length of 1, 2 or 5 times a power of ten that is at least so long.
Nanos roundStepOver(Nanos least);

/// Three significant digits in the fitting unit: "2.50 s", "875 ns".
std::string formatDuration(Nanos duration);

/// A moment in seconds, with enough decimals to tell moments `resolution` apart: "2.000 s".
std::string formatTime(Nanos time, Nanos resolution = 1ms);

/// "2.000 s to 4.500 s", with more decimals for a short range.
std::string formatRange(TimeRange range);

/// Reads "1.5s", "200ms", "30us" or "7ns". The unit is required, except after 0.
std::optional<Nanos> parseTime(std::string_view text);

} // namespace corelane
