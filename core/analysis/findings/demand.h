#pragma once

#include "core/analysis/core_speeds.h"
#include "core/analysis/findings/series.h"

namespace corelane {

/// How many of a process's threads wanted a core, and what they got, over the time that lanes
/// cover.
struct Demand {
    /// Running, waiting for a core, or forced to idle.
    Series wanting;
    Series running;
    Series onSlowCores;
    /// Those among `wanting` that were at priority 4 or below.
    Series capped;

    Demand(const Trace& trace, ProcessId process, const CoreSpeeds& speeds);
};

/// The process's threads' time in the range, without idle threads.
ThreadTimes timesIn(const Trace& trace, ProcessId process, TimeRange range);

/// The time in which threads wanted a core, whether or not they had one.
inline Nanos wantedTime(const ThreadTimes& times) {
    return times.onCore() + times.waitingForCore() + times.in(ThreadState::Throttled);
}

/// The kernel's cap for a napping or background process (MAXPRI_THROTTLE).
inline constexpr Priority kThrottledPriority{4};

constexpr bool isCapped(Priority priority) {
    return priority <= kThrottledPriority;
}

/// A main thread with a name of its own is not marked, unless the thread-info table is there.
bool seemsMain(const Catalog& catalog, ThreadId thread);

} // namespace corelane
