#pragma once

#include "core/analysis/timeline/inspection.h"
#include "core/base/progress.h"
#include "core/query/selection.h"

#include <compare>
#include <optional>
#include <vector>

/// The moments on a timeline that are worth stepping to.
namespace corelane {

enum class LandmarkKind : std::uint8_t { Preemption, Migration, Wakeup };

/// Landmarks are in order of time, and of thread within one nanosecond.
struct Landmark {
    Nanos time{};
    ThreadId thread{};

    auto operator<=>(const Landmark&) const = default;
};

/// The first one after (+1) or before (-1) `from`, among the selected threads and cores, whatever
/// the selected range. A migration is the moment at which a thread starts on another core than it
/// last had. When `from` has no thread, those at its very time count too.
std::optional<Landmark> findLandmark(const Trace& trace, const Selection& selection,
                                     LandmarkKind kind, Landmark from, int direction,
                                     const Progress& progress);

/// A thread left one core, and ran next on another.
struct Move {
    CoreId from{};
    CoreId to{};
    /// From leaving to arriving. Empty when it went straight there.
    TimeRange range{};
};

/// The thread's moves that leave or arrive in the range, in time order. None when there are more
/// than `most`, or when the range has too many of its intervals to look through at once.
std::optional<std::vector<Move>> movesOf(const Trace& trace, ThreadId thread, TimeRange range,
                                         std::size_t most);

} // namespace corelane
