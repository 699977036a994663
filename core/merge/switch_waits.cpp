#include "core/merge/switch_waits.h"

#include "core/model/tracks/span_lookup.h"

namespace corelane {
namespace {

bool isWaiting(ThreadState state) {
    return !isOnCore(state) && state != ThreadState::Terminated && state != ThreadState::Unknown;
}

/// The longest unbroken time off the cores that ends after the range's start and within it.
TimeRange longestWaitEndingIn(const ThreadLane& lane, TimeRange range) {
    const ThreadIntervals& intervals = lane.intervals();
    TimeRange longest;
    TimeRange wait;
    const auto close = [&] {
        longest = wait.length() > longest.length() ? wait : longest;
        wait = {};
    };
    for (std::size_t i = lane.firstEndingAfter(range.start); i < intervals.size(); ++i) {
        const ThreadInterval interval = intervals[i];
        if (!isWaiting(interval.state) || interval.start != wait.end) {
            close();
        }
        if (interval.end > range.end) {
            return longest;
        }
        if (isWaiting(interval.state)) {
            wait = {wait.empty() ? interval.start : wait.start, interval.end};
        }
    }
    close();
    return longest;
}

/// Whether the thread hardly ran between the two, so that its stack stayed the same.
bool adjoins(TimeRange wait, Nanos time) {
    constexpr Nanos kLongestSwitch = 20us;
    return wait.start - kLongestSwitch <= time && time <= wait.end + kLongestSwitch;
}

void giveWait(const Trace& trace, Sample& sample, TimeRange room) {
    const TimeRange wait = longestWaitEndingIn(trace.threadLanes[sample.thread], room);
    if (wait.empty()) {
        return;
    }
    if (!adjoins(wait, sample.time)) {
        sample.stack = StackFinder(trace, sample.thread).at(wait.start);
    }
    const Nanos length = std::min(wait.length(), Nanos(Sample::kMaxWeight));
    sample.time = wait.end;
    sample.weight = static_cast<std::uint64_t>(length.count()) & Sample::kMaxWeight;
}

} // namespace

void weighUnsampledWaits(Trace& trace) {
    if (!trace.hasThreadStates()) {
        trace.notes.info("unended-waits",
                         "A wait that began before its thread's first sample, or outlasted the "
                         "recording, is in no stack. The thread-state table has those.");
        return;
    }
    IdVector<ThreadId, std::vector<Sample*>> byThread(trace.catalog.threads().size());
    for (Sample& sample : trace.samples) {
        if (sample.thread) {
            byThread[sample.thread].push_back(&sample);
        }
    }
    for (const std::vector<Sample*>& samples : byThread) {
        for (std::size_t i = 0; i < samples.size(); ++i) {
            Sample& sample = *samples[i];
            if (sample.onCpu || sample.weight > 0) {
                continue;
            }
            // The next sample may stand for the wait just before it.
            const Sample* next = i + 1 < samples.size() ? samples[i + 1] : nullptr;
            const Nanos end =
                next == nullptr ? kMaxTime : next->time - (next->onCpu ? 0ns : Nanos(next->weight));
            const std::optional<ThreadInterval> then =
                trace.threadLanes[sample.thread].at(sample.time);
            const bool arrives = i == 0 && then && isOnCore(then->state);
            giveWait(trace, sample,
                     arrives ? TimeRange{0ns, sample.time} : TimeRange{sample.time, end});
        }
    }
    trace.samples.sort([](const Sample& a, const Sample& b) { return a.time < b.time; });
}

} // namespace corelane
