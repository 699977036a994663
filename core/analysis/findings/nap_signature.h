#pragma once

#include "core/analysis/findings/demand.h"

namespace corelane {

/// Decay lowers a priority a step or two at a time, so it reaches 4 from below this.
inline constexpr Priority kLowestBeforeJump{12};

/// How far from the moment of a fall its effects may appear. A row gives the priority at its start,
/// so a change shows only at each thread's next switch.
inline constexpr Nanos kFallTolerance = 50ms;

/// The least time at priority 4, and at normal priority before it, that makes a fall.
inline constexpr Nanos kShortestEpisode = 200ms;
inline constexpr Nanos kShortestBefore = 100ms;

enum class CapShape {
    /// A process at normal priority fell all at once: the signature of App Nap.
    Fall,
    /// The process was capped already when the recording first saw it busy.
    Held,
    // The rest are process-wide as far as can be seen, but have another likely cause.
    /// The main thread is never seen, so it may be the workers' own QoS.
    MainThreadUnseen,
    /// It goes up and down as an adaptive daemon does.
    Flipping,
    /// It came down step by step, as priority decay does.
    Gradual,
    /// It is lightly loaded, and shows no clear fall. Most daemons live like that.
    Faint
};

constexpr bool isDoubtful(CapShape shape) {
    return shape != CapShape::Fall && shape != CapShape::Held;
}

/// A stretch in which a whole process was held at priority 4.
struct CapEpisode {
    TimeRange range;
    CapShape shape = CapShape::Fall;
    /// The normal stretch just before, for comparison. Empty unless the process was about as active
    /// then.
    TimeRange before;
    /// Threads seen at priority 4, and threads seen at all, in the episode.
    std::size_t cappedThreads = 0;
    std::size_t seenThreads = 0;
    bool mainThreadCapped = false;
    /// It is lightly loaded, and never had the priority of an app's main thread.
    bool mayBeDaemon = false;
};

enum class ThreadVerdict { Unseen, Capped, Free };

/// Whether the thread was held at priority 4 in the range. Lock boosts do not make it free.
ThreadVerdict judgeThread(const ThreadLane& lane, TimeRange range);

/// Leaves out workers at background QoS beside a main thread that is not, and
/// anything that still runs on fast cores. docs/findings.md gives the rules.
std::vector<CapEpisode> findCapEpisodes(const Trace& trace, ProcessId process);

} // namespace corelane
