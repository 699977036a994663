#pragma once

#include "core/analysis/threads/wait_classifier.h"
#include "core/analysis/timeline/inspection.h"
#include "core/base/progress.h"
#include "core/query/selection.h"

namespace corelane {

/// A stretch in which one thread, doing one thing, was what held the explained thread up.
struct PathPiece {
    TimeRange range;
    ThreadId thread;
    /// Running, Runnable, Blocked or Unknown.
    ThreadState state = ThreadState::Unknown;
    StackId stack{};
    /// For a blocked piece.
    Wait wait{};
    /// Runnable: who had the core. Blocked: a waker that the recording does not let one follow.
    ThreadId other{};
    Priority priority = Priority::Unknown;
    /// For a running piece.
    CoreTier tier = CoreTier::Unknown;
};

/// One thread on the path woke another.
struct HandOver {
    ThreadId from;
    ThreadId to;
    Nanos time{};
};

struct CriticalPath {
    ThreadId thread;
    TimeRange range;
    /// In time order. They cover the range exactly.
    std::vector<PathPiece> pieces{};
    std::vector<HandOver> handOvers{};
};

/// Where the thread was blocked, the path follows whoever woke it, within the time of that wait.
/// The range is clipped to the recording. Throws Cancelled.
CriticalPath criticalPath(const Trace& trace, ThreadId thread, TimeRange range,
                          const Progress& progress = Progress());

/// From the call that the thread was in, or else from a sample. None when neither has it.
StackId stackOfWait(const Trace& trace, ThreadId thread, TimeRange wait);

/// The one that the recording marks or names so, or else the only one. None for no process.
ThreadId mainThreadOf(const Trace& trace, ProcessId process);

/// The stretch that a moment stands for, or else the selection's. Its thread is the moment's own,
/// or else the selected one, or else a main thread.
std::pair<ThreadId, TimeRange> stretchToExplain(const Trace& trace, const Selection& selection,
                                                const std::optional<Moment>& moment);

/// The only selected thread; or with none, the main thread of the selected process.
ThreadId threadToExplain(const Trace& trace, const Selection& selection);

} // namespace corelane
