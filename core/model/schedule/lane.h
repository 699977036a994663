#pragma once

#include "core/model/schedule/interval_list.h"
#include "core/model/schedule/scheduling.h"
#include "core/model/schedule/share_index.h"

#include <numeric>
#include <optional>

namespace corelane {

/// The intervals of one core or thread: sorted, never overlapping, and indexed.
template <class IntervalsType, class Classifier>
class Lane {
public:
    using Intervals = IntervalsType;
    using Interval = typename Intervals::value_type;
    using Shares = typename ShareIndex<Classifier>::Shares;

    Lane() = default;

    /// The intervals must be sorted and must not overlap, as after `tidyIntervals`.
    explicit Lane(Intervals intervals) : intervals_(std::move(intervals)), index_(intervals_) {
        for (std::size_t first = 0; first < intervals_.size(); first += kBlockSize) {
            const std::size_t end = std::min(first + kBlockSize, intervals_.size());
            Nanos longest = 0ns;
            for (std::size_t i = first; i < end; ++i) {
                longest = std::max(longest, intervals_[i].range().length());
            }
            longestInBlock_.push_back(longest);
        }
    }

    const Intervals& intervals() const { return intervals_; }
    bool empty() const { return intervals_.empty(); }

    Shares shares(TimeRange range) const { return index_.shares(intervals_, range); }

    template <class Visit>
    void forEachBucket(std::span<const Nanos> edges, Visit visit) const {
        index_.forEachBucket(intervals_, edges, visit);
    }

    /// The index of the interval that holds `time`, or else of the next one.
    std::size_t firstEndingAfter(Nanos time) const {
        return intervals_.partitionPoint([time](const Interval& i) { return i.end <= time; });
    }

    /// None in a gap.
    std::optional<std::size_t> indexAt(Nanos time) const {
        const std::size_t i = firstEndingAfter(time);
        return i < intervals_.size() && intervals_[i].start <= time ? std::optional(i)
                                                                    : std::nullopt;
    }

    std::optional<Interval> at(Nanos time) const {
        const std::optional<std::size_t> i = indexAt(time);
        return i ? std::optional(intervals_[*i]) : std::nullopt;
    }

    /// The index of the first of the intervals that fill most of `range`, if any touches it.
    std::optional<std::size_t> longestIn(TimeRange range) const {
        std::optional<std::size_t> longest;
        Nanos longestLength = 0ns;
        std::size_t i = firstEndingAfter(range.start);
        while (i < intervals_.size() && intervals_[i].start < range.end) {
            if (i % kBlockSize == 0 && longestInBlock_[i / kBlockSize] <= longestLength) {
                i += kBlockSize;
                continue;
            }
            const Nanos length = intervals_[i].range().clippedTo(range).length();
            if (length > longestLength) {
                longest = i;
                longestLength = length;
            }
            ++i;
        }
        return longest;
    }

    /// Calls `visit` with each interval that overlaps `range`, in order.
    template <class Visit>
    void forEachIn(TimeRange range, Visit visit) const {
        std::size_t i = firstEndingAfter(range.start);
        for (; i < intervals_.size() && intervals_[i].start < range.end; ++i) {
            visit(intervals_[i]);
        }
    }

private:
    static constexpr std::size_t kBlockSize = 64;

    Intervals intervals_;
    ShareIndex<Classifier> index_;
    std::vector<Nanos> longestInBlock_;
};

/// Sorts the intervals and drops empty ones and repeats. An interval that runs into the next is
/// cut short there; returns how many were.
template <class Interval>
std::uint64_t tidyIntervals(Column<Interval>& intervals) {
    intervals.sort([](const Interval& a, const Interval& b) { return a.start < b.start; });
    std::uint64_t cut = 0;
    std::size_t kept = 0;
    for (const Interval& interval : intervals) {
        if (interval.end <= interval.start) {
            continue;
        }
        if (kept > 0 && intervals[kept - 1].end > interval.start) {
            Interval& previous = intervals[kept - 1];
            const bool repeat = previous.start == interval.start && previous.end == interval.end;
            cut += repeat ? 0 : 1;
            previous.end = interval.start;
            kept -= previous.end == previous.start ? 1 : 0;
        }
        intervals[kept++] = interval;
    }
    intervals.truncate(kept);
    return cut;
}

/// A thread's time falls into one class for each state, and Running into one for each core tier.
struct ThreadClassifier {
    static constexpr std::size_t kClassCount = kThreadStateCount + kCoreTierCount - 1;

    static constexpr std::size_t runningOn(CoreTier tier) {
        return tier == CoreTier::Unknown ? indexOf(ThreadState::Running)
                                         : kThreadStateCount + indexOf(tier) - 1;
    }

    std::size_t operator()(const ThreadInterval& interval) const {
        const bool running = interval.state == ThreadState::Running;
        return running ? runningOn(interval.tier) : indexOf(interval.state);
    }
};

/// A core is busy while any thread but its idle thread has it, interrupts included.
struct CoreClassifier {
    static constexpr std::size_t kBusy = 0;
    static constexpr std::size_t kIdle = 1;
    static constexpr std::size_t kClassCount = 2;

    std::size_t operator()(const CoreInterval& interval) const {
        return interval.idle ? kIdle : kBusy;
    }
};

using ThreadLane = Lane<ThreadIntervals, ThreadClassifier>;
using CoreLane = Lane<CoreIntervals, CoreClassifier>;

/// The time of one or more threads, by state.
class ThreadTimes {
public:
    ThreadTimes() = default;
    explicit ThreadTimes(const ThreadLane::Shares& shares) : shares_(shares) {}

    Nanos runningOn(CoreTier tier) const { return shares_[ThreadClassifier::runningOn(tier)]; }

    Nanos in(ThreadState state) const {
        const Nanos time = shares_[indexOf(state)];
        const auto onKnownTiers = std::span(shares_).subspan(kThreadStateCount);
        return state == ThreadState::Running
                   ? std::accumulate(onKnownTiers.begin(), onKnownTiers.end(), time)
                   : time;
    }

    Nanos onCore() const { return in(ThreadState::Running) + in(ThreadState::Interrupted); }
    Nanos waitingForCore() const { return in(ThreadState::Runnable) + in(ThreadState::Preempted); }

    ThreadTimes& operator+=(const ThreadTimes& other) {
        std::ranges::transform(shares_, other.shares_, shares_.begin(), std::plus<>());
        return *this;
    }

private:
    ThreadLane::Shares shares_{};
};

} // namespace corelane
