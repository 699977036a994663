#include "core/analysis/threads/run_queue.h"

#include "core/analysis/timeline/priority_track.h"

namespace corelane {
namespace {

bool isWakeUp(CauseKind kind) {
    return kind == CauseKind::WokenByThread || kind == CauseKind::WokenByTimer ||
           kind == CauseKind::WokenByInterrupt;
}

std::optional<ThreadInterval> justBefore(const ThreadIntervals& intervals, std::size_t i) {
    return i > 0 && intervals[i - 1].end == intervals[i].start ? std::optional(intervals[i - 1])
                                                               : std::nullopt;
}

/// A change of priority splits a stay into several intervals.
bool startsStay(const Trace& trace, const ThreadIntervals& intervals, std::size_t i) {
    const ThreadInterval& interval = intervals[i];
    const std::optional<ThreadInterval> before = justBefore(intervals, i);
    if (!isWaitingForCore(interval.state) || !before || !isWaitingForCore(before->state)) {
        return isWaitingForCore(interval.state);
    }
    const bool hasNewCause = interval.cause && interval.cause != before->cause;
    return hasNewCause && (interval.state == ThreadState::Preempted ||
                           isWakeUp(trace.catalog.causes[interval.cause].kind));
}

QueueStay stayFrom(const Trace& trace, ThreadId thread, std::size_t first) {
    const ThreadIntervals& intervals = trace.threadLanes[thread].intervals();
    const ThreadInterval& interval = intervals[first];
    const std::optional<ThreadInterval> before = justBefore(intervals, first);
    QueueStay stay{thread, interval.range()};
    stay.cause = trace.catalog.causeOf(interval.cause);
    if (interval.state == ThreadState::Preempted) {
        stay.origin = QueueStay::Origin::Preempted;
        stay.from = stay.cause.core || !before ? stay.cause.core : before->core;
    } else if (isWakeUp(stay.cause.kind) ||
               (before && !wantsCore(before->state) && before->state != ThreadState::Unknown)) {
        stay.origin = QueueStay::Origin::Woken;
    }
    for (std::size_t i = first + 1; i < intervals.size() && intervals[i].start == stay.range.end;
         ++i) {
        if (!isWaitingForCore(intervals[i].state) || startsStay(trace, intervals, i)) {
            stay.ran = isOnCore(intervals[i].state);
            stay.to = intervals[i].core;
            break;
        }
        stay.range.end = intervals[i].end;
    }
    return stay;
}

/// The first, and the one after the last.
std::pair<std::size_t, std::size_t> indexesStartingIn(const ThreadIntervals& intervals,
                                                      TimeRange range) {
    const auto firstFrom = [&intervals](Nanos time) {
        return intervals.partitionPoint([time](const ThreadInterval& t) { return t.start < time; });
    };
    return {firstFrom(range.start), firstFrom(range.end)};
}

} // namespace

void forEachStay(const Trace& trace, ThreadId thread, TimeRange range,
                 const std::function<void(const QueueStay&)>& visit) {
    const ThreadIntervals& intervals = trace.threadLanes[thread].intervals();
    for (auto [i, end] = indexesStartingIn(intervals, range); i < end; ++i) {
        if (startsStay(trace, intervals, i)) {
            visit(stayFrom(trace, thread, i));
        }
    }
}

void forEachStay(const Trace& trace, TimeRange range,
                 const std::function<void(const QueueStay&)>& visit) {
    for (const ThreadId thread : trace.threadLanes.ids()) {
        if (!trace.catalog[thread].isIdle) {
            forEachStay(trace, thread, range, visit);
        }
    }
}

void forEachWakeup(const Trace& trace, ThreadId thread, TimeRange range,
                   const std::function<void(const QueueStay&)>& visit) {
    const ThreadIntervals& intervals = trace.threadLanes[thread].intervals();
    for (auto [i, end] = indexesStartingIn(intervals, range); i < end; ++i) {
        const ThreadInterval interval = intervals[i];
        if (isOnCore(interval.state)) {
            if (const std::optional<ThreadInterval> before = justBefore(intervals, i);
                before && before->state == ThreadState::Blocked) {
                visit({.thread = thread,
                       .range = {interval.start, interval.start},
                       .origin = QueueStay::Origin::Woken,
                       .to = interval.core});
            }
        } else if (startsStay(trace, intervals, i)) {
            if (const QueueStay stay = stayFrom(trace, thread, i);
                stay.origin == QueueStay::Origin::Woken) {
                visit(stay);
            }
        }
    }
}

std::optional<QueueStay> stayAt(const Trace& trace, ThreadMoment moment) {
    std::optional<QueueStay> found;
    forEachStay(trace, moment.thread, {moment.time, moment.time + 1ns},
                [&found](const QueueStay& stay) { found = stay; });
    return found;
}

std::optional<QueueStay> wakeUpOf(const Trace& trace, const Moment& moment) {
    constexpr std::size_t kFurthestBack = 10'000;
    const ThreadId thread = threadAt(trace, moment);
    if (!thread || !trace.threadLanes[thread].at(timeOf(moment))) {
        return std::nullopt;
    }
    const ThreadIntervals& intervals = trace.threadLanes[thread].intervals();
    std::size_t i = trace.threadLanes[thread].firstEndingAfter(timeOf(moment));
    i += wantsCore(intervals[i].state) ? 0 : 1;
    for (std::size_t steps = 0;
         steps < kFurthestBack && i < intervals.size() && wantsCore(intervals[i].state);
         ++steps, --i) {
        if (startsStay(trace, intervals, i)) {
            if (const QueueStay stay = stayFrom(trace, thread, i);
                stay.origin == QueueStay::Origin::Woken) {
                return stay;
            }
        }
        if (!justBefore(intervals, i)) {
            break;
        }
    }
    return std::nullopt;
}

std::optional<Moment> wakerOf(const Trace& trace, const Moment& moment) {
    const std::optional<QueueStay> stay = wakeUpOf(trace, moment);
    if (!stay || stay->cause.kind != CauseKind::WokenByThread || !stay->cause.other) {
        return std::nullopt;
    }
    // The waker may leave its core at that very moment.
    return ThreadMoment{stay->cause.other, std::max(stay->range.start - 1ns, 0ns)};
}

std::string_view preemptionReasonOf(const Cause& cause) {
    switch (cause.kind) {
    case CauseKind::Balanced:
        return "balanced";
    case CauseKind::Yielded:
        return "yielded";
    case CauseKind::Forced:
        if (cause.forcing == Forcing::QuantumExpired) {
            return "quantum";
        }
        return cause.forcing == Forcing::Urgent ? "urgent" : "forced";
    default:
        return "unknown";
    }
}

std::string_view wakeupSourceOf(const Cause& cause) {
    switch (cause.kind) {
    case CauseKind::WokenByThread:
        return "thread";
    case CauseKind::WokenByTimer:
        return "timer";
    case CauseKind::WokenByInterrupt:
        return "interrupt";
    default:
        return "unknown";
    }
}

} // namespace corelane
