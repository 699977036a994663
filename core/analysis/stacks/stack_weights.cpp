#include "core/analysis/stacks/stack_weights.h"

#include "core/analysis/findings/linux_advice.h"
#include "core/analysis/threads/critical_path.h"
#include "core/analysis/threads/thread_spans.h"

namespace corelane {
namespace {

bool hasSamples(const Trace& trace, bool onCpu) {
    return std::any_of(trace.samples.begin(), trace.samples.end(),
                       [onCpu](const Sample& sample) { return sample.onCpu == onCpu; });
}

bool hasStacks(const SpanTrack& track) {
    const SpanKind kind = track.key.kind;
    const Column<Span>& spans = track.lanes.front().intervals();
    return (kind == SpanKind::Call || kind == SpanKind::Fault ||
            kind == SpanKind::ThreadNarrative) &&
           std::any_of(spans.begin(), spans.end(),
                       [](const Span& span) { return bool(span.stack); });
}

/// Where each half of the wall clock comes from.
struct Sources {
    bool runningSamples;
    bool waitingSamples;
    bool waitingLanes;

    explicit Sources(const Trace& trace)
        : runningSamples(hasSamples(trace, true)),
          waitingSamples(hasSamples(trace, false)),
          waitingLanes(!waitingSamples && trace.hasThreadStates() &&
                       std::ranges::any_of(trace.tracks, hasStacks)) {}
};

/// Lanes are in nanoseconds, and can be added only to samples that are too.
bool unitsAgree(const Trace& trace, const Sources& sources) {
    const bool fromLanes =
        sources.waitingLanes || (!sources.runningSamples && trace.hasScheduling());
    return !fromLanes || trace.samples.empty() || trace.weightUnit == WeightUnit::Nanoseconds;
}

/// A time that one sample cannot weigh takes several.
template <class Visit>
void visitInParts(Sample sample, TimeRange left, Visit& visit) {
    while (!left.empty()) {
        const Nanos length = std::min(left.length(), Nanos(Sample::kMaxWeight));
        sample.weight = static_cast<std::uint64_t>(length.count()) & Sample::kMaxWeight;
        visit(sample, TimeRange{left.start, left.start + length});
        left.start += length;
    }
}

template <class Wanted, class Visit>
void visitLanes(const Trace& trace, const Selection& selection, Wanted wanted, Visit visit) {
    const SelectionFilter filter(trace, selection);
    for (const ThreadId thread : trace.threadLanes.ids()) {
        if (!filter.has(thread) || trace.catalog[thread].isIdle) {
            continue;
        }
        const StackFinder stacks(trace, thread);
        trace.threadLanes[thread].forEachIn(selection.range, [&](const ThreadInterval& interval) {
            if (!wanted(interval.state) || !filter.has(interval.core)) {
                return;
            }
            const bool onCpu = isOnCore(interval.state);
            const Sample sample{.time = interval.start,
                                .stack = onCpu ? StackId() : stacks.at(interval.start),
                                .thread = thread,
                                .onCpu = onCpu};
            visitInParts(sample, interval.range().clippedTo(selection.range), visit);
        });
    }
}

bool isOffCpu(ThreadState state) {
    return !isOnCore(state) && state != ThreadState::Terminated && state != ThreadState::Unknown;
}

/// A sample stands for the time just before it.
TimeRange stretchOf(const Trace& trace, const Sample& sample) {
    constexpr Nanos kUsualPeriod = 1ms;
    const Nanos length = trace.weightUnit == WeightUnit::Nanoseconds
                             ? Nanos(sample.weight)
                             : trace.sampling.period.value_or(kUsualPeriod);
    return {sample.time - length, sample.time};
}

template <class Visit>
void visitPath(const Trace& trace, const Selection& selection, Visit visit) {
    const ThreadId thread = threadToExplain(trace, selection);
    if (!thread) {
        return;
    }
    for (const PathPiece& piece : criticalPath(trace, thread, selection.range).pieces) {
        visitInParts({.time = piece.range.start,
                      .stack = piece.stack,
                      .thread = piece.thread,
                      .onCpu = piece.state == ThreadState::Running},
                     piece.range, visit);
    }
}

template <class Visit>
void visitSet(const Trace& trace, const Selection& selection, const SampleSet& set, Visit visit) {
    if (set == SampleSet::CriticalPath) {
        visitPath(trace, selection, visit);
        return;
    }
    if (set.isOfTable()) {
        forEachRowAsSample(trace, selection, set, visit);
        return;
    }
    if (set == SampleSet::OnCpu ? samplesLackStates(trace) : !hasSamplesIn(trace, set)) {
        return;
    }
    SelectionFilter(trace, selection).forEachSample([&](const Sample& sample) {
        if (set.kind == SampleSet::WallClock || sample.onCpu == (set.kind == SampleSet::OnCpu)) {
            visit(sample, stretchOf(trace, sample));
        }
    });
    if (set == SampleSet::OnCpu) {
        return;
    }
    const Sources sources(trace);
    if (sources.waitingLanes) {
        visitLanes(trace, selection, isOffCpu, visit);
    }
    if (set == SampleSet::WallClock && !sources.runningSamples) {
        visitLanes(trace, selection, isOnCore, visit);
    }
}

} // namespace

void forEachSampleIn(const Trace& trace, const Selection& selection, const SampleSet& set,
                     const std::function<void(const Sample&)>& visit) {
    visitSet(trace, selection, set, [&visit](const Sample& sample, TimeRange) { visit(sample); });
}

void forEachStretchIn(const Trace& trace, const Selection& selection, const SampleSet& set,
                      const std::function<void(const Sample&, TimeRange)>& visit) {
    visitSet(trace, selection, set, std::cref(visit));
}

StackAmounts stackAmounts(const Trace& trace, const Selection& selection, const SampleSet& set) {
    StackAmounts amounts(trace.catalog.stacks);
    amounts.unit = unitOf(trace, set);
    visitSet(trace, selection, set,
             [&amounts](const Sample& sample, TimeRange) { amounts.add(sample); });
    return amounts;
}

bool samplesLackStates(const Trace& trace) {
    return !trace.sampling.hasTimes && !trace.samples.empty() &&
           trace.notes.has(kWaitingNotMarkedNote);
}

bool hasStacksToShow(const Trace& trace) {
    return hasSamplesIn(trace, SampleSet::OnCpu) || hasSamplesIn(trace, SampleSet::Waiting) ||
           !sampleSetsOfTables(trace).empty();
}

bool hasSamplesIn(const Trace& trace, const SampleSet& set) {
    if (set.isOfTable()) {
        return whyMissing(trace, set).empty();
    }
    if (set == SampleSet::CriticalPath) {
        return trace.threadLaneSource != LaneSource::None;
    }
    if (samplesLackStates(trace)) {
        return set == SampleSet::WallClock;
    }
    if (set == SampleSet::OnCpu) {
        return hasSamples(trace, true);
    }
    const Sources sources(trace);
    const bool hasWaits = sources.waitingSamples || sources.waitingLanes;
    // A sampler that sees waiting threads would have seen running ones. offcputime, which adds up
    // times and takes no samples, would not.
    const bool samplesEveryState = sources.waitingSamples && !trace.sampling.weightOfOne;
    const bool hasRuns = sources.runningSamples || samplesEveryState || trace.hasScheduling();
    return hasWaits && (set == SampleSet::Waiting || (hasRuns && unitsAgree(trace, sources)));
}

WeightUnit unitOf(const Trace& trace, const SampleSet& set) {
    if (set.isOfTable()) {
        constexpr std::array kUnits{WeightUnit::Rows, WeightUnit::Nanoseconds, WeightUnit::Bytes};
        return kUnits[indexOf(set.kind) - indexOf(SampleSet::RowCount)];
    }
    return set == SampleSet::CriticalPath ||
                   (set != SampleSet::OnCpu && Sources(trace).waitingLanes)
               ? WeightUnit::Nanoseconds
               : trace.weightUnit;
}

std::string explainNoSamples(const Trace& trace, const SampleSet& set) {
    if (set.isOfTable()) {
        const std::string why = whyMissing(trace, set);
        return why.empty() ? "The selection has no row of " + set.table + " with that weight."
                           : why;
    }
    if (set == SampleSet::CriticalPath) {
        return hasSamplesIn(trace, set) ? "Select one thread, and a range of time."
                                        : "The input has no timeline of threads.";
    }
    if (hasSamplesIn(trace, set)) {
        return "The selection has no samples.";
    }
    if (samplesLackStates(trace)) {
        return "`sample` does not mark which threads ran and which waited, so its stacks are "
               "wall-clock time only. A spindump tells the two apart.";
    }
    if (set == SampleSet::OnCpu) {
        return "The input has no CPU samples. " +
               adviceFor(trace, "Time Profiler records them, in the time-profile table.",
                         "`perf record -g` records them.");
    }
    if (hasSamplesIn(trace, SampleSet::Waiting) && !hasSamples(trace, true) &&
        !trace.hasScheduling()) {
        return "The input has only time off the cores.";
    }
    if (hasSamplesIn(trace, SampleSet::Waiting)) {
        return "Time on the cores is not recorded in the same unit as time off them, so the two "
               "cannot be added.";
    }
    return "No waiting threads were sampled. " +
           adviceFor(trace,
                     "Record a System Trace, or turn on Record Waiting Threads in Time Profiler.",
                     "`perf sched record -g` and offcputime record them.");
}

} // namespace corelane
