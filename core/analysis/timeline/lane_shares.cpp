#include "core/analysis/timeline/lane_shares.h"

#include "core/base/workers.h"

#include <algorithm>

namespace corelane {
namespace {

using Kind = Shade::Kind;
using Hues = IdVector<ThreadId, Shade>;

/// The highest priority of each band.
constexpr std::array kBandTops{4, 20, 31, 47, 127};

/// `shadeOf` takes the id of a lane and one of its intervals.
template <class IdType, class LaneType, class ShadeOf>
IdVector<IdType, SharePyramid> pyramidsOf(const Trace& trace,
                                          const IdVector<IdType, LaneType>& lanes,
                                          const Progress& progress, ShadeOf shadeOf) {
    IdVector<IdType, SharePyramid> pyramids(lanes.size());
    parallelFor(lanes.size(), defaultWorkerCount(), [&](std::size_t i) {
        progress.throwIfCancelled();
        const IdType id(i);
        pyramids[id] = SharePyramid(lanes[id].intervals(), trace.range().end,
                                    [&](const auto& interval) { return shadeOf(id, interval); });
    });
    return pyramids;
}

/// `whileBusy` gives the shade of all but idle time and interrupts.
template <class WhileBusy>
CoreShares shadeCores(const Trace& trace, const Progress& progress, WhileBusy whileBusy) {
    return {pyramidsOf(trace, trace.coreLanes, progress,
                       [&](CoreId core, const CoreInterval& interval) -> std::optional<Shade> {
                           if (interval.idle) {
                               return std::nullopt;
                           }
                           return interval.interrupt ? Shade::of(Kind::Interrupted)
                                                     : whileBusy(core, interval);
                       })};
}

std::optional<Shade> shadeOffCore(ThreadState state) {
    switch (state) {
    case ThreadState::Runnable:
    case ThreadState::Preempted:
    case ThreadState::Throttled:
        return Shade::of(Kind::Waiting);
    case ThreadState::Interrupted:
        return Shade::of(Kind::Interrupted);
    case ThreadState::Blocked:
    case ThreadState::Idle:
        return Shade::of(Kind::Asleep);
    default:
        return std::nullopt;
    }
}

template <class WhileRunning>
ThreadShares shadeThreads(const Trace& trace, const Progress& progress, WhileRunning whileRunning) {
    return {pyramidsOf(trace, trace.threadLanes, progress,
                       [&](ThreadId thread, const ThreadInterval& interval) {
                           return interval.state == ThreadState::Running
                                      ? std::optional(whileRunning(thread, interval))
                                      : shadeOffCore(interval.state);
                       })};
}

Hues huesByProcess(const Trace& trace, ProcessId chosen, std::span<const ProcessId> busiest,
                   ColoredLanes& lanes) {
    std::vector<ProcessId> processes(chosen ? 1 : 0, chosen);
    std::ranges::remove_copy(busiest, std::back_inserter(processes), chosen);
    Hues hues(trace.catalog.threads().size());
    for (std::size_t hue = 0; hue < std::min(processes.size(), kHueCount); ++hue) {
        lanes.hueOwners[hue].push_back(trace.catalog.nameOf(processes[hue]));
        for (const ThreadId thread : trace.threadsOf[processes[hue]]) {
            hues[thread] = Shade::of(Kind::Hue, hue);
        }
    }
    return hues;
}

Hues huesByThread(const Trace& trace, std::span<const ProcessId> processes, ColoredLanes& lanes) {
    Hues hues(trace.catalog.threads().size());
    std::size_t count = 0;
    for (const ProcessId process : processes) {
        for (const ThreadId thread : trace.threadsOf[process]) {
            if (!trace.catalog[thread].isIdle && !trace.threadLanes[thread].empty()) {
                const std::size_t hue = count++ % kHueCount;
                hues[thread] = Shade::of(Kind::Hue, hue);
                lanes.hueOwners[hue].push_back(trace.catalog.nameOf(thread));
            }
        }
    }
    return hues;
}

void colorByHue(const Trace& trace, const Hues& hues, const Progress& progress,
                ColoredLanes& lanes) {
    lanes.cores = shadeCores(trace, progress, [&hues](CoreId, const CoreInterval& interval) {
        return interval.thread ? hues[interval.thread] : Shade::of(Kind::Others);
    });
    lanes.threads = shadeThreads(
        trace, progress, [&hues](ThreadId thread, const ThreadInterval&) { return hues[thread]; });
}

void colorByState(const Trace& trace, const Progress& progress, ColoredLanes& lanes) {
    lanes.cores = shadeCores(trace, progress, [](CoreId, const CoreInterval&) {
        return Shade::of(Kind::Phase, indexOf(Phase::Running));
    });
    lanes.phases = std::make_unique<const PhaseLanes>(phaseLanes(trace, progress));
    lanes.threads = {pyramidsOf(trace, lanes.phases->ofThread, progress,
                                [](ThreadId, const PhaseInterval& interval) {
                                    return Shade::of(Kind::Phase, indexOf(interval.phase));
                                })};
}

void colorByPriority(const Trace& trace, const Progress& progress, ColoredLanes& lanes) {
    const auto byBand = [](auto, const auto& interval) {
        return Shade::of(Kind::Band, indexOf(bandOf(interval.priority)));
    };
    lanes.cores = shadeCores(trace, progress, byBand);
    lanes.threads = shadeThreads(trace, progress, byBand);
}

} // namespace

PriorityBand bandOf(Priority priority) {
    return static_cast<PriorityBand>(std::ranges::lower_bound(kBandTops, numberOf(priority)) -
                                     kBandTops.begin());
}

std::string_view nameOf(PriorityBand band) {
    constexpr std::array<std::string_view, kPriorityBandCount> kNames{"0–4",   "5–20",   "21–31",
                                                                      "32–47", "48–127", "unknown"};
    return kNames[indexOf(band)];
}

CoreShares coreSharesByKind(const Trace& trace, ProcessId process, const Progress& progress) {
    const Catalog& catalog = trace.catalog;
    IdVector<CoreId, Shade> ofCore;
    for (const Core& core : catalog.cores()) {
        ofCore.add(Shade::of(Kind::Tier, indexOf(core.kind.tier())));
    }
    return shadeCores(trace, progress, [&](CoreId core, const CoreInterval& interval) {
        const bool own =
            !process || (interval.thread && catalog[interval.thread].process == process);
        return own ? ofCore[core] : Shade::of(Kind::Others);
    });
}

ThreadShares threadSharesByKind(const Trace& trace, const Progress& progress) {
    return shadeThreads(trace, progress, [](ThreadId, const ThreadInterval& interval) {
        return Shade::of(Kind::Tier, indexOf(interval.tier));
    });
}

SpanShares sharesOfSpans(const Trace& trace) {
    SpanShares shares{IdVector<TrackId, std::vector<SharePyramid>>(trace.tracks.size())};
    parallelFor(trace.tracks.size(), defaultWorkerCount(), [&](std::size_t i) {
        const SpanTrack& track = trace.tracks[TrackId(i)];
        if (!hasLanes(track.key.kind)) {
            return;
        }
        for (const SpanLane& lane : track.lanes) {
            shares.ofTrack[TrackId(i)].emplace_back(
                lane.intervals(), trace.range().end,
                [](const Span&) { return Shade::of(Kind::Span); });
        }
    });
    return shares;
}

ColoredLanes colorLanes(const Trace& trace, Coloring coloring, ProcessId process,
                        std::span<const ProcessId> busiest, const Progress& progress) {
    ColoredLanes lanes;
    switch (coloring) {
    case Coloring::CoreKind:
        lanes.cores = coreSharesByKind(trace, process, progress);
        lanes.threads = threadSharesByKind(trace, progress);
        break;
    case Coloring::Process:
        colorByHue(trace, huesByProcess(trace, process, busiest, lanes), progress, lanes);
        break;
    case Coloring::Thread: {
        const std::span<const ProcessId> processes =
            process ? std::span<const ProcessId>(&process, 1) : busiest;
        colorByHue(trace, huesByThread(trace, processes, lanes), progress, lanes);
        break;
    }
    case Coloring::State:
        colorByState(trace, progress, lanes);
        break;
    case Coloring::Priority:
        colorByPriority(trace, progress, lanes);
        break;
    }
    return lanes;
}

SharePyramid sharesByCore(const Trace& trace, ThreadId thread) {
    return {trace.threadLanes[thread].intervals(), trace.range().end,
            [](const ThreadInterval& interval) -> std::optional<Shade> {
                if (interval.state != ThreadState::Running || !interval.core) {
                    return std::nullopt;
                }
                return Shade::of(Kind::Core, interval.core.index());
            }};
}

} // namespace corelane
