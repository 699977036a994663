#include "core/merge/lane_builder.h"

#include "core/base/workers.h"
#include "core/merge/sampled_lanes.h"

#include <fmt/format.h>

#include <atomic>

namespace corelane {
namespace {

constexpr std::array kCoreSourcesBestFirst{LaneSource::CpuState,     LaneSource::ThreadState,
                                           LaneSource::RawEvents,    LaneSource::ContextSwitch,
                                           LaneSource::CpuNarrative, LaneSource::ThreadNarrative,
                                           LaneSource::RawArrivals,  LaneSource::PerfEvents};
constexpr std::array kThreadSourcesBestFirst{LaneSource::ThreadState,   LaneSource::RawEvents,
                                             LaneSource::ContextSwitch, LaneSource::ThreadNarrative,
                                             LaneSource::CpuState,      LaneSource::CpuNarrative,
                                             LaneSource::RawArrivals,   LaneSource::PerfEvents};

template <class IdType, class Interval>
using IntervalsOf = IdVector<IdType, Column<Interval>> Facts::*;

/// A whole table of the scheduler's beats a better one that is cut off.
template <class Member>
LaneSource bestSource(const std::vector<Facts*>& tables, std::span<const LaneSource> bestFirst,
                      Member intervals) {
    for (const bool lastResort : {false, true}) {
        for (const LaneSource source : bestFirst) {
            const auto serves = [&](const Facts* table) {
                return table->laneSource == source && !(table->*intervals).empty() &&
                       (!table->cutOff || lastResort);
            };
            if (std::ranges::any_of(tables, serves)) {
                return source;
            }
        }
    }
    return LaneSource::None;
}

/// With no table of the scheduler's, the samples serve, if they say which lane they are of.
template <class LaneId>
LaneSource orSamples(LaneSource best, const Trace& trace, LaneId Sample::*laneOf) {
    const auto isInLane = [laneOf](const Sample& sample) {
        return sample.onCpu && sample.*laneOf;
    };
    const bool samplesServe = best == LaneSource::None && trace.sampling.hasTimes &&
                              std::ranges::any_of(trace.samples, isInLane);
    return samplesServe ? LaneSource::Samples : best;
}

/// Tables of one source are parts of one table, such as exports of consecutive time ranges.
template <class IdType, class Interval>
IdVector<IdType, Column<Interval>> gather(const std::vector<Facts*>& tables, LaneSource source,
                                          IntervalsOf<IdType, Interval> member, std::size_t lanes) {
    IdVector<IdType, Column<Interval>> gathered(lanes);
    for (Facts* table : tables) {
        IdVector<IdType, Column<Interval>> own = std::move(table->*member);
        for (const IdType id : own.ids()) {
            if (table->laneSource == source) {
                gathered[id].absorb(std::move(own[id]));
            }
        }
    }
    return gathered;
}

void annotate(const Catalog& catalog, CoreInterval& interval) {
    interval.idle = interval.idle || (interval.thread && catalog[interval.thread].isIdle);
}

void annotate(const Catalog& catalog, ThreadInterval& interval) {
    interval.tier = interval.core ? catalog[interval.core].kind.tier() : CoreTier::Unknown;
}

/// Returns whether the intervals are tidy already, which saves two more passes over them.
template <class Interval>
bool annotateAll(const Catalog& catalog, Column<Interval>& intervals) {
    bool isTidy = true;
    Nanos lastEnd = Nanos::min();
    intervals.forEachRun(0, intervals.size(), [&](std::span<Interval> run) {
        for (Interval& interval : run) {
            annotate(catalog, interval);
            isTidy = isTidy && lastEnd <= interval.start && interval.start < interval.end;
            lastEnd = interval.end;
        }
    });
    return isTidy;
}

template <class LaneType, class IdType, class Interval>
IdVector<IdType, LaneType> index(IdVector<IdType, Column<Interval>> columns, Trace& trace,
                                 unsigned workers, const Progress& progress) {
    IdVector<IdType, LaneType> lanes(columns.size());
    std::atomic<std::uint64_t> overlaps = 0;
    parallelFor(columns.size(), workers, [&](std::size_t i) {
        progress.throwIfCancelled();
        Column<Interval>& intervals = columns[IdType(i)];
        if (!annotateAll(trace.catalog, intervals)) {
            overlaps += tidyIntervals(intervals);
        }
        lanes[IdType(i)] = LaneType(typename LaneType::Intervals(std::move(intervals)));
    });
    trace.notes.warn("overlapping-intervals",
                     "An interval that ran into the next one on its core or thread was cut short.",
                     overlaps);
    return lanes;
}

void indexPreemptions(Trace& trace, unsigned workers) {
    trace.preemptions.resize(trace.catalog.cores().size());
    for (const ThreadId thread : trace.threadLanes.ids()) {
        CoreId lastCore;
        for (const ThreadInterval& interval : trace.threadLanes[thread].intervals()) {
            if (interval.state == ThreadState::Preempted) {
                const Cause cause = trace.catalog.causeOf(interval.cause);
                if (const CoreId core = cause.core ? cause.core : lastCore) {
                    CorePreemptions& marks = trace.preemptions[core];
                    (cause.kind == CauseKind::Balanced ? marks.balanced : marks.others)
                        .append({interval.start, thread});
                }
            }
            lastCore = interval.core;
        }
    }
    parallelFor(trace.preemptions.size(), workers, [&trace](std::size_t core) {
        const auto byTime = [](const Preemption& a, const Preemption& b) {
            return a.time < b.time;
        };
        trace.preemptions[CoreId(core)].balanced.sort(byTime);
        trace.preemptions[CoreId(core)].others.sort(byTime);
    });
}

void measureCoverage(Trace& trace, const std::vector<Facts*>& tables) {
    const TimeRange whole{0ns, trace.duration.value_or(0ns)};
    trace.scheduled = whole;
    TimeRange covered{Nanos::max(), 0ns};
    for (const Facts* table : tables) {
        const bool forCores = table->laneSource == trace.coreLaneSource;
        if (table->laneSource != LaneSource::None && table->hasTimes() &&
            (forCores || table->laneSource == trace.threadLaneSource)) {
            covered = forCores ? TimeRange{std::min(covered.start, table->firstStart),
                                           std::max(covered.end, table->lastEnd)}
                               : covered;
            trace.lanesAreCutOff = trace.lanesAreCutOff || table->cutOff;
        }
        // The kernel's loss is also that of any table that Instruments made from its events.
        if (!table->lost.empty()) {
            trace.lost = table->lost;
        }
    }
    // A table starts and ends with some switch, a little inside the recording.
    const Nanos slack = std::max<Nanos>(whole.length() / 20, 10ms);
    if (!covered.empty()) {
        trace.scheduled = {covered.start > slack ? covered.start : 0ns,
                           covered.end < whole.end - slack ? covered.end : whole.end};
    }
    if (trace.scheduled != whole) {
        trace.notes.warn("partial-scheduling",
                         fmt::format("The scheduler's tables cover only {} of {}. What the cores "
                                     "did outside that is unknown.",
                                     formatRange(trace.scheduled), formatDuration(whole.length())));
    }
}

bool hasAnyPriority(const ThreadLane& lane) {
    return std::any_of(
        lane.intervals().begin(), lane.intervals().end(),
        [](const ThreadInterval& interval) { return interval.priority != Priority::Unknown; });
}

void noteSources(Trace& trace, const std::vector<Facts*>& tables) {
    for (const Facts* table : tables) {
        const LaneSource source = table->laneSource;
        const bool chosen = source == trace.coreLaneSource || source == trace.threadLaneSource;
        if (source != LaneSource::None && !chosen && table->rows > 0 && table->spans.empty()) {
            trace.notes.info("superseded-table",
                             fmt::format("The {} table adds nothing to the lanes: a better table "
                                         "has the same facts.",
                                         table->table));
        }
    }
    if (trace.coreLaneSource == LaneSource::Samples) {
        const bool fromPerf = std::ranges::any_of(
            tables, [](const Facts* table) { return table->clock.kind == ClockKind::Uptime; });
        trace.notes.info(
            "sampled-lanes",
            fmt::format("Core lanes are estimated from samples and show only the sampled threads. "
                        "{} records them exactly.",
                        fromPerf ? "`perf sched record`" : "The System Trace template"));
    }
    if (trace.coreLaneSource == LaneSource::RawArrivals) {
        trace.notes.info(
            "arrivals-only",
            "The capture says only which thread came onto each core. It has no states "
            "or reasons, and idle time shows as the kernel's. Add S0x0140 to its filter.");
    }
    if (trace.threadLaneSource == LaneSource::ContextSwitch) {
        trace.notes.info("inferred-preemptions",
                         "Preemptions are inferred from context switches, which give no reasons. "
                         "Export the thread-state table for those.");
    }
}

} // namespace

void buildLanes(Trace& trace, const std::vector<Facts*>& tables, TracedScope scope,
                unsigned workers, const Progress& progress) {
    trace.coreLaneSource = orSamples(
        bestSource(tables, kCoreSourcesBestFirst, &Facts::coreIntervals), trace, &Sample::core);
    trace.threadLaneSource =
        orSamples(bestSource(tables, kThreadSourcesBestFirst, &Facts::threadIntervals), trace,
                  &Sample::thread);
    noteSources(trace, tables);
    measureCoverage(trace, tables);
    for (const Facts* table : tables) {
        std::ranges::transform(trace.timeWithoutThread, table->timeWithoutThread,
                               trace.timeWithoutThread.begin(), std::plus<>());
    }

    const Catalog& catalog = trace.catalog;
    auto cores =
        gather(tables, trace.coreLaneSource, &Facts::coreIntervals, catalog.cores().size());
    auto threads =
        gather(tables, trace.threadLaneSource, &Facts::threadIntervals, catalog.threads().size());
    leaveOutUntraced(trace, tables, scope, cores, threads);
    indexLanes(trace, std::move(cores), std::move(threads), workers, progress);
}

void indexLanes(Trace& trace, IdVector<CoreId, Column<CoreInterval>> cores,
                IdVector<ThreadId, Column<ThreadInterval>> threads, unsigned workers,
                const Progress& progress) {
    trace.coreLanes = index<CoreLane>(std::move(cores), trace, workers, progress);
    trace.threadLanes = index<ThreadLane>(std::move(threads), trace, workers, progress);
    indexPreemptions(trace, workers);
    buildSampledLanes(trace, workers, progress);
    trace.hasPriorities =
        trace.hasScheduling() && std::ranges::any_of(trace.threadLanes, hasAnyPriority);
}

} // namespace corelane
