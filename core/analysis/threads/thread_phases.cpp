#include "core/analysis/threads/thread_phases.h"

#include "core/analysis/threads/thread_spans.h"

namespace corelane {
namespace {

using Visit = std::function<void(const PhaseStretch&)>;

/// Of the calls and faults that reach past `time`, the one that starts first. Empty for none.
TimeRange nextInKernel(std::span<const SpanTrack* const> tracks, Nanos time) {
    TimeRange first{Nanos::max(), Nanos::max()};
    for (const SpanTrack* track : tracks) {
        if (track == nullptr) {
            continue;
        }
        // Whatever is in a deeper lane lies within something in the first.
        const SpanLane& lane = track->lanes.front();
        const std::size_t i = lane.firstEndingAfter(time);
        if (i < lane.intervals().size() && lane.intervals()[i].start < first.start) {
            first = lane.intervals()[i].range();
        }
    }
    return first;
}

void splitRunning(std::span<const SpanTrack* const> tracks, TimeRange range, CoreId core,
                  const Visit& visit) {
    while (!range.empty()) {
        const TimeRange inKernel = nextInKernel(tracks, range.start);
        const Nanos enters = std::clamp(inKernel.start, range.start, range.end);
        const Nanos leaves = std::min(inKernel.end, range.end);
        if (enters > range.start) {
            visit({{range.start, enters}, {Phase::User}, core});
        }
        if (leaves > enters) {
            visit({{enters, leaves}, {Phase::Kernel}, core});
        }
        range.start = leaves;
    }
}

} // namespace

PhaseReader::PhaseReader(const Trace& trace) : trace_(trace), waits_(trace) {
    for (const SpanTrack& track : trace.tracks) {
        if (track.key.kind == SpanKind::Call) {
            callers_.insert(track.key.process);
        }
    }
}

bool PhaseReader::recordsCallsOf(ThreadId thread) const {
    // Calls are recorded either for one process or for all.
    return callers_.size() > 1 || callers_.contains(trace_.catalog[thread].process);
}

void PhaseReader::forEach(ThreadId thread, TimeRange range, const Visit& visit) {
    const ProcessId process = trace_.catalog[thread].process;
    const bool isKernel = process && trace_.catalog[process].pid == kKernelPid;
    const bool hasCalls = recordsCallsOf(thread);
    const std::array tracks{trackOf(trace_, thread, SpanKind::Call),
                            trackOf(trace_, thread, SpanKind::Fault)};
    trace_.threadLanes[thread].forEachIn(range, [&](const ThreadInterval& interval) {
        const TimeRange part = interval.range().clippedTo(range);
        if (interval.state == ThreadState::Running && !isKernel && hasCalls) {
            splitRunning(tracks, part, interval.core, visit);
        } else if (isOnCore(interval.state)) {
            const bool inKernel = isKernel || interval.state == ThreadState::Interrupted;
            visit({part, {inKernel ? Phase::Kernel : Phase::Running}, interval.core});
        } else if (isWaitingForCore(interval.state)) {
            visit({part, {Phase::Runnable}});
        } else if (interval.state != ThreadState::Terminated) {
            visit({part, waits_.classify(thread, interval)});
        }
    });
}

PhaseTimes PhaseReader::timesOf(ThreadId thread, TimeRange range) {
    PhaseTimes times{};
    forEach(thread, range, [&times](const PhaseStretch& stretch) {
        times[indexOf(stretch.wait.phase)] += stretch.range.length();
    });
    return times;
}

PhaseLanes phaseLanes(const Trace& trace, const Progress& progress) {
    PhaseLanes lanes;
    PhaseReader reader(trace);
    for (const ThreadId thread : trace.threadLanes.ids()) {
        progress.throwIfCancelled();
        Column<PhaseInterval> intervals;
        reader.forEach(thread, TimeRange::everything(), [&](const PhaseStretch& stretch) {
            if (!intervals.empty() && intervals.back().end == stretch.range.start &&
                intervals.back().phase == stretch.wait.phase) {
                intervals.back().end = stretch.range.end;
            } else {
                intervals.append({stretch.range.start, stretch.range.end, stretch.wait.phase});
            }
        });
        lanes.ofThread.add(PhaseLane(std::move(intervals)));
    }
    return lanes;
}

} // namespace corelane
