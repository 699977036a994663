#include "core/analysis/findings/demand.h"

#include "core/analysis/timeline/priority_track.h"

#include <queue>

namespace corelane {
namespace {

/// Walks one thread's lane from one change of its demand to the next.
struct DemandCursor {
    const ThreadIntervals* intervals = nullptr;
    std::size_t next = 0;
    /// When `level` stops holding.
    Nanos until{};
    Demand::Level level{};

    /// False at the end of the lane or the range.
    bool advance(TimeRange range, const CoreSpeeds& speeds) {
        level = {};
        for (; next < intervals->size(); ++next) {
            const ThreadInterval interval = (*intervals)[next];
            const TimeRange part = interval.range().clippedTo(range);
            if (part.empty() ||
                (!wantsCore(interval.state) && interval.state != ThreadState::Throttled)) {
                continue;
            }
            if (part.start > until) {
                until = part.start;
                return true;
            }
            const bool runs = isOnCore(interval.state);
            level = {1, runs ? 1.0 : 0.0, runs && speeds.isSlow(interval.tier) ? 1.0 : 0.0,
                     isCapped(interval.priority) ? 1.0 : 0.0};
            until = part.end;
            ++next;
            return true;
        }
        return false;
    }
};

} // namespace

/// Averages exact levels over bins. A run of bins without a change becomes one step.
class Demand::Binner {
public:
    Binner(std::vector<Step>& steps, Nanos start) : steps_(steps), now_(start) {}

    void holdUntil(Nanos until, const Level& level) {
        while (now_ < until) {
            const Nanos binEnd = startOfBin(now_) + Series::kBin;
            if (now_ + Series::kBin == binEnd && until >= binEnd) {
                now_ = startOfBin(until);
                steps_.push_back({now_, level});
                continue;
            }
            const Nanos stop = std::min(until, binEnd);
            inBin_.add(level, ratio(stop - now_, Series::kBin));
            now_ = stop;
            if (now_ == binEnd) {
                steps_.push_back({now_, std::exchange(inBin_, {})});
            }
        }
    }

    void finish() { steps_.push_back({now_, inBin_}); }

private:
    std::vector<Step>& steps_;
    Nanos now_;
    Level inBin_;
};

void Demand::Level::add(const Level& other, double factor) {
    wanting += other.wanting * factor;
    running += other.running * factor;
    onSlowCores += other.onSlowCores * factor;
    capped += other.capped * factor;
}

Demand::Demand(const Trace& trace, ProcessId process, const CoreSpeeds& speeds) {
    std::vector<DemandCursor> cursors;
    using Change = std::pair<Nanos, std::size_t>;
    std::priority_queue<Change, std::vector<Change>, std::greater<>> changes;
    for (const ThreadId thread : trace.threadsOf[process]) {
        DemandCursor cursor{&trace.threadLanes[thread].intervals(), 0, Nanos::min()};
        if (cursor.advance(trace.scheduled, speeds)) {
            changes.emplace(cursor.until, cursors.size());
            cursors.push_back(cursor);
        }
    }
    start_ = changes.empty() ? 0ns : changes.top().first;
    Binner binner(steps_, start_);
    Level level;
    for (Nanos now = start_; !changes.empty();) {
        const auto [time, index] = changes.top();
        changes.pop();
        if (time > std::exchange(now, time)) {
            binner.holdUntil(time, level);
            cores_ = std::max(cores_, level.running);
        }
        DemandCursor& cursor = cursors[index];
        level.add(cursor.level, -1);
        if (cursor.advance(trace.scheduled, speeds)) {
            level.add(cursor.level, 1);
            changes.emplace(cursor.until, index);
        }
    }
    binner.finish();
    cores_ = trace.cores.empty() ? cores_ : static_cast<double>(trace.cores.size());
    wanting_ = seriesOf([](const Level& average) { return average.wanting; });
}

ThreadTimes timesIn(const Trace& trace, ProcessId process, TimeRange range) {
    ThreadTimes times;
    for (const ThreadId thread : trace.threadsOf[process]) {
        if (!trace.catalog[thread].isIdle) {
            times += ThreadTimes(trace.threadLanes[thread].shares(range));
        }
    }
    return times;
}

TimeRange extentOfLanes(const Trace& trace, ProcessId process) {
    TimeRange extent{kMaxTime, 0ns};
    for (const ThreadId thread : trace.threadsOf[process]) {
        if (const ThreadIntervals& lane = trace.threadLanes[thread].intervals(); !lane.empty()) {
            extent = {std::min(extent.start, lane[0].start), std::max(extent.end, lane.back().end)};
        }
    }
    return extent;
}

} // namespace corelane
