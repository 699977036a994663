#pragma once

#include "core/analysis/timeline/inspection.h"

#include <functional>

namespace corelane {

/// One stay of a thread in the run queue: from a wake-up or a preemption until it has a core.
struct QueueStay {
    enum class Origin : std::uint8_t { Woken, Preempted, Unknown };

    ThreadId thread;
    TimeRange range;
    Origin origin = Origin::Unknown;
    Cause cause{};
    /// Whether the recording has the moment at which it got a core.
    bool ran = false;
    /// The core that it lost, if it was preempted; and the one that it got.
    CoreId from{};
    CoreId to{};
};

/// Calls `visit` with each of the thread's stays that starts in the range.
void forEachStay(const Trace& trace, ThreadId thread, TimeRange range,
                 const std::function<void(const QueueStay&)>& visit);

/// The same for every thread.
void forEachStay(const Trace& trace, TimeRange range,
                 const std::function<void(const QueueStay&)>& visit);

/// The stays that start with a wake-up. Where that is not recorded, as in a recording of one
/// program, a thread that goes from blocked to running was woken too: its stay is empty, and `ran`
/// is false.
void forEachWakeup(const Trace& trace, ThreadId thread, TimeRange range,
                   const std::function<void(const QueueStay&)>& visit);

/// "forced", "urgent", "quantum", "balanced", "yielded" or "unknown".
std::string_view preemptionReasonOf(const Cause& cause);
/// "thread", "timer", "interrupt" or "unknown".
std::string_view wakeupSourceOf(const Cause& cause);

/// The stay that starts at exactly this moment.
std::optional<QueueStay> stayAt(const Trace& trace, ThreadMoment moment);

/// The wake-up that the thread of this slice last owed its running to. For a blocked thread, the
/// one that ended its wait.
std::optional<QueueStay> wakeUpOf(const Trace& trace, const Moment& moment);

/// One step back along a chain of wake-ups: the waker, as it woke this slice's thread. None where
/// the chain starts with a timer, an interrupt, or the recording.
std::optional<Moment> wakerOf(const Trace& trace, const Moment& moment);

} // namespace corelane
