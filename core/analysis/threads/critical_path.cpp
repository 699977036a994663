#include "core/analysis/threads/critical_path.h"

#include "core/analysis/threads/run_queue.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/model/tracks/span_lookup.h"

namespace corelane {
namespace {

class PathFinder {
public:
    PathFinder(const Trace& trace, const Progress& progress)
        : trace_(trace), progress_(progress), waits_(trace) {}

    CriticalPath run(ThreadId thread, TimeRange range) {
        path_ = {thread, range};
        pending_.push_back({thread, range, Nanos::max()});
        while (!pending_.empty()) {
            progress_.throwIfCancelled();
            pending_.back().left.empty() ? pending_.pop_back() : step();
        }
        return std::move(path_);
    }

private:
    /// The part of one thread's time that is still to be explained.
    struct Stretch {
        ThreadId thread;
        TimeRange left;
        /// When it woke the thread before it. Only its earlier waits lead on, so the path ends.
        Nanos woke{};
    };

    void step() {
        const auto [thread, left, woke] = pending_.back();
        const ThreadIntervals& intervals = trace_.threadLanes[thread].intervals();
        const std::size_t index = trace_.threadLanes[thread].firstEndingAfter(left.start);
        const Nanos known = index < intervals.size() ? intervals[index].start : left.end;
        if (known > left.start) {
            pending_.back().left.start = std::min(known, left.end);
            add({{left.start, std::min(known, left.end)}, thread});
            return;
        }
        const ThreadInterval interval = intervals[index];
        PathPiece piece{.range = interval.range().clippedTo(left),
                        .thread = thread,
                        .priority = interval.priority};
        pending_.back().left.start = piece.range.end;
        if (isOnCore(interval.state)) {
            piece.tier = interval.tier;
            addRunning(piece);
        } else if (isWaitingForCore(interval.state)) {
            addQueueing(piece, index);
        } else if (interval.state == ThreadState::Unknown ||
                   interval.state == ThreadState::Terminated) {
            add(piece);
        } else {
            addWait(piece, index, woke);
        }
    }

    /// A sample stands for the time just before it, and the last one also for what follows.
    void addRunning(PathPiece piece) {
        const TimeRange whole = piece.range;
        piece.state = ThreadState::Running;
        piece.stack = StackFinder(trace_, piece.thread).at(whole.start);
        forEachSampleOf(piece.thread, {whole.start, whole.end + 1ns}, [&](const Sample& sample) {
            if (sample.onCpu && sample.weight > 0) {
                piece.stack = sample.stack;
                piece.range.end = sample.time;
                add(piece);
                piece.range = {sample.time, whole.end};
            }
        });
        add(piece);
    }

    void addQueueing(PathPiece piece, std::size_t index) {
        const ThreadIntervals& intervals = trace_.threadLanes[piece.thread].intervals();
        const ThreadInterval interval = intervals[index];
        piece.state = ThreadState::Runnable;
        if (interval.state == ThreadState::Preempted) {
            piece.other = trace_.catalog.causeOf(interval.cause).other;
        }
        // Otherwise it waited for whoever had the core that it then got.
        const CoreId core = index + 1 < intervals.size() ? intervals[index + 1].core : CoreId();
        if (!piece.other && core && trace_.hasScheduling()) {
            const CoreLane& lane = trace_.coreLanes[core];
            if (const auto holder = lane.longestIn(piece.range);
                holder && !lane.intervals()[*holder].idle) {
                piece.other = lane.intervals()[*holder].thread;
            }
        }
        add(piece);
    }

    void addWait(PathPiece piece, std::size_t index, Nanos woke) {
        const ThreadIntervals& intervals = trace_.threadLanes[piece.thread].intervals();
        const ThreadInterval interval = intervals[index];
        const Nanos end = endOfWait(piece.thread, index);
        const std::optional<QueueStay> stay = stayAt(trace_, {piece.thread, end});
        piece.state = ThreadState::Blocked;
        piece.wait = waits_.classify(piece.thread, interval);
        if (stay && stay->cause.kind == CauseKind::WokenByThread &&
            stay->cause.other != piece.thread) {
            piece.other = stay->cause.other;
        }
        if (piece.other && end < woke && canFollow(piece, end)) {
            if (piece.range.end == end) {
                path_.handOvers.push_back({piece.other, piece.thread, end});
            }
            pending_.push_back({piece.other, piece.range, end});
            return;
        }
        piece.stack = stackOfWait(trace_, piece.thread, {interval.start, end});
        add(piece);
    }

    /// A change of priority splits a wait into several intervals.
    Nanos endOfWait(ThreadId thread, std::size_t index) {
        const ThreadIntervals& intervals = trace_.threadLanes[thread].intervals();
        TimeRange& known = lastWaits_[thread];
        if (!known.contains(intervals[index].start)) {
            known = intervals[index].range();
            for (std::size_t i = index + 1;
                 i < intervals.size() && intervals[i].start == known.end &&
                 intervals[i].state == intervals[index].state;
                 ++i) {
                known.end = intervals[i].end;
            }
        }
        return known.end;
    }

    /// The kernel's threads only pass on what a device or a timer did. And a recording of one
    /// process has a mere snapshot of the others, in which a waker never runs.
    bool canFollow(const PathPiece& piece, Nanos woken) const {
        const Phase phase = piece.wait.phase;
        const Thread& waker = trace_.catalog[piece.other];
        if (phase == Phase::Disk || phase == Phase::Swapping || waker.isIdle ||
            (waker.process && trace_.catalog[waker.process].pid == kKernelPid)) {
            return false;
        }
        const ThreadLane& lane = trace_.threadLanes[piece.other];
        return ThreadTimes(lane.shares({woken - 1ms, woken + 1ns})).onCore() > 0ns;
    }

    template <class Visit>
    void forEachSampleOf(ThreadId thread, TimeRange range, Visit visit) const {
        const Column<Sample>& samples = trace_.samples;
        for (std::size_t i = firstFrom(samples, range.start);
             trace_.sampling.hasTimes && i < samples.size() && samples[i].time < range.end; ++i) {
            if (samples[i].thread == thread) {
                visit(samples[i]);
            }
        }
    }

    void add(const PathPiece& piece) {
        const auto identityOf = [](const PathPiece& p) {
            return std::tuple(p.thread, p.state, p.stack, p.wait.within, p.wait.phase, p.other,
                              p.priority, p.tier);
        };
        if (piece.range.empty()) {
            return;
        }
        if (!path_.pieces.empty() && identityOf(path_.pieces.back()) == identityOf(piece)) {
            path_.pieces.back().range.end = piece.range.end;
        } else {
            path_.pieces.push_back(piece);
        }
    }

    const Trace& trace_;
    const Progress& progress_;
    WaitClassifier waits_;
    std::vector<Stretch> pending_;
    std::map<ThreadId, TimeRange> lastWaits_;
    CriticalPath path_;
};

} // namespace

StackId stackOfWait(const Trace& trace, ThreadId thread, TimeRange wait) {
    // App Launch takes the stack as the thread comes back.
    constexpr Nanos kAfterWait = 2ms;
    if (const StackId stack = StackFinder(trace, thread).at(wait.start)) {
        return stack;
    }
    const Column<Sample>& samples = trace.samples;
    const std::size_t first = firstFrom(samples, std::max(wait.start, wait.end - kAfterWait));
    for (std::size_t i = first;
         trace.sampling.hasTimes && i < samples.size() && samples[i].time < wait.end + kAfterWait;
         ++i) {
        if (samples[i].thread == thread && !samples[i].onCpu && samples[i].stack) {
            return samples[i].stack;
        }
    }
    return {};
}

CriticalPath criticalPath(const Trace& trace, ThreadId thread, TimeRange range,
                          const Progress& progress) {
    return PathFinder(trace, progress)
        .run(thread, range.clippedTo({0ns, trace.duration.value_or(0ns)}));
}

ThreadId mainThreadOf(const Trace& trace, ProcessId process) {
    if (!process) {
        return {};
    }
    const std::vector<ThreadId>& threads = trace.threadsOf[process];
    for (const ThreadId thread : threads) {
        if (threads.size() == 1 || seemsMain(trace.catalog, thread)) {
            return thread;
        }
    }
    return {};
}

std::pair<ThreadId, TimeRange> stretchToExplain(const Trace& trace, const Selection& selection,
                                                const std::optional<Moment>& moment) {
    const TimeRange range = moment ? inspect(trace, *moment).range : TimeRange();
    if (!moment || range.empty()) {
        return {threadToExplain(trace, selection), selection.range};
    }
    ThreadId thread;
    ProcessId process;
    if (const auto* onThread = std::get_if<ThreadMoment>(&*moment)) {
        thread = onThread->thread;
    } else if (const auto* onSpan = std::get_if<SpanMoment>(&*moment)) {
        const SpanTrack& track = trace.tracks[onSpan->track];
        thread = track.lanes[onSpan->lane].intervals()[onSpan->index].thread;
        process = track.key.process;
    } else if (const auto* onRow = std::get_if<RowMoment>(&*moment)) {
        const RowRef row(*onRow->table, onRow->row);
        thread = row.thread();
        process = row.process(trace.catalog);
    }
    thread = thread ? thread : mainThreadOf(trace, process);
    return {thread ? thread : threadToExplain(trace, selection), range};
}

ThreadId threadToExplain(const Trace& trace, const Selection& selection) {
    return selection.threads.empty() ? mainThreadOf(trace, selection.process)
                                     : selection.onlyThread();
}

} // namespace corelane
