#include "core/analysis/timeline/landmarks.h"

#include "core/analysis/threads/run_queue.h"

#include <algorithm>

namespace corelane {
namespace {

bool hasCore(const ThreadInterval& interval) {
    return isOnCore(interval.state) && interval.core;
}

/// The move that brought the thread to interval `i`, if any did.
std::optional<Move> moveInto(const ThreadIntervals& intervals, std::size_t i) {
    const ThreadInterval& arrival = intervals[i];
    while (hasCore(arrival) && i-- > 0) {
        const ThreadInterval& earlier = intervals[i];
        if (hasCore(earlier) && earlier.core != arrival.core) {
            return Move{earlier.core, arrival.core, {earlier.end, arrival.start}};
        }
        // After running on a core that is not recorded, it may have moved or not.
        if (earlier.state == ThreadState::Running || hasCore(earlier)) {
            break;
        }
    }
    return std::nullopt;
}

class LandmarkFinder {
public:
    LandmarkFinder(const Trace& trace, const Selection& selection, LandmarkKind kind)
        : trace_(trace), filter_(trace, selection), kind_(kind) {}

    bool searches(ThreadId thread) const {
        return filter_.has(thread) && !trace_.catalog[thread].isIdle;
    }

    /// The first in the range, or the last for a direction of -1.
    std::optional<Landmark> find(ThreadId thread, TimeRange range, int direction) const {
        const ThreadIntervals& intervals = trace_.threadLanes[thread].intervals();
        const auto firstFrom = [&intervals](Nanos time) {
            return intervals.partitionPoint(
                [time](const ThreadInterval& interval) { return interval.start < time; });
        };
        const std::size_t first = firstFrom(range.start);
        const std::size_t end = firstFrom(range.end);
        for (std::size_t step = 0; first + step < end; ++step) {
            const std::size_t i = direction > 0 ? first + step : end - 1 - step;
            if (startsLandmark(thread, intervals, i)) {
                return Landmark{intervals[i].start, thread};
            }
        }
        return std::nullopt;
    }

private:
    bool startsLandmark(ThreadId thread, const ThreadIntervals& intervals, std::size_t i) const {
        if (kind_ == LandmarkKind::Migration) {
            const std::optional<Move> move = moveInto(intervals, i);
            return move && (filter_.has(move->from) || filter_.has(move->to));
        }
        const bool wantsPreemption = kind_ == LandmarkKind::Preemption;
        const ThreadState state = intervals[i].state;
        if (wantsPreemption ? state != ThreadState::Preempted : state != ThreadState::Runnable) {
            return false;
        }
        const std::optional<QueueStay> stay = stayAt(trace_, {thread, intervals[i].start});
        if (!stay) {
            return false;
        }
        return wantsPreemption ? filter_.has(stay->from)
                               : stay->origin == QueueStay::Origin::Woken && filter_.has(stay->to);
    }

    const Trace& trace_;
    SelectionFilter filter_;
    LandmarkKind kind_;
};

/// The times at which a landmark of the thread would lie beyond `from`, and nearer than `best`.
TimeRange rangeToSearch(ThreadId thread, Landmark from, std::optional<Landmark> best,
                        int direction) {
    if (direction > 0) {
        const bool tieCounts = !from.thread || thread > from.thread;
        return {from.time + (tieCounts ? 0ns : 1ns), best ? best->time : Nanos::max()};
    }
    const bool tieCounts = !from.thread || thread < from.thread;
    return {best ? best->time : 0ns, from.time + (tieCounts ? 1ns : 0ns)};
}

} // namespace

std::optional<Landmark> findLandmark(const Trace& trace, const Selection& selection,
                                     LandmarkKind kind, Landmark from, int direction,
                                     const Progress& progress) {
    const LandmarkFinder finder(trace, selection, kind);
    std::optional<Landmark> best;
    for (const ThreadId thread : trace.threadLanes.ids()) {
        progress.throwIfCancelled();
        if (finder.searches(thread)) {
            const TimeRange range = rangeToSearch(thread, from, best, direction);
            if (const std::optional<Landmark> found = finder.find(thread, range, direction)) {
                best = found;
            }
        }
    }
    return best;
}

std::optional<std::vector<Move>> movesOf(const Trace& trace, ThreadId thread, TimeRange range,
                                         std::size_t most) {
    constexpr std::size_t kMaxIntervals = 100'000;
    const ThreadLane& lane = trace.threadLanes[thread];
    const ThreadIntervals& intervals = lane.intervals();
    const std::size_t first = lane.firstEndingAfter(range.start);
    if (lane.firstEndingAfter(range.end) > first + kMaxIntervals) {
        return std::nullopt;
    }
    std::vector<Move> moves;
    for (std::size_t i = first; i < intervals.size() && moves.size() <= most; ++i) {
        const std::optional<Move> move = moveInto(intervals, i);
        if (move && (range.contains(move->range.start) || range.contains(move->range.end))) {
            moves.push_back(*move);
        }
        if (intervals[i].start >= range.end && hasCore(intervals[i])) {
            break;
        }
    }
    return moves.size() <= most ? std::optional(std::move(moves)) : std::nullopt;
}

} // namespace corelane
