#include "core/merge/sampled_lanes.h"

#include "core/base/error.h"
#include "core/base/prefetch.h"
#include "core/base/text.h"
#include "core/base/workers.h"

namespace corelane {
namespace {

/// The usual time between two samples of a thread, for weights that are not times themselves.
Nanos typicalGap(const Column<Sample>& samples) {
    constexpr std::size_t kEnoughGaps = 10'000;
    constexpr Nanos kInstrumentsDefault = 1ms;

    std::vector<Nanos> gaps;
    IdVector<ThreadId, std::optional<Nanos>> lastSeen;
    for (std::size_t i = 0; i < samples.size() && gaps.size() < kEnoughGaps; ++i) {
        const Sample& sample = samples[i];
        if (!sample.thread || !sample.onCpu) {
            continue;
        }
        const std::optional<Nanos> last =
            std::exchange(lastSeen.ensure(sample.thread), sample.time);
        if (last && *last < sample.time) {
            gaps.push_back(sample.time - *last);
        }
    }
    if (gaps.empty()) {
        return kInstrumentsDefault;
    }
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::nth_element(gaps.begin(), middle, gaps.end());
    // Longer gaps mean that the threads mostly slept, not that a sample stands for so long.
    return std::min(*middle, kInstrumentsDefault);
}

/// Consecutive samples of one lane: on one core of a thread, or of one thread on a core.
template <class Other>
struct Stretch {
    TimeRange range{};
    Other other{};
    bool isOpen = false;

    std::uint64_t length() const { return static_cast<std::uint64_t>(range.length().count()); }
};

struct LaneRange {
    std::size_t first = 0;
    std::size_t end = 0;

    bool contains(std::size_t lane) const { return lane - first < end - first; }
};

/// Joins samples into the stretches of each lane, where a lane is a core or a thread.
template <class LaneId, class Other>
class StretchFinder {
public:
    StretchFinder(const Trace& trace, LaneId Sample::*laneOf, Other Sample::*otherOf)
        : samples_(trace.samples), laneOf_(laneOf), otherOf_(otherOf) {
        if (trace.weightUnit != WeightUnit::Nanoseconds) {
            const Nanos period = trace.sampling.period.value_or(typicalGap(samples_));
            period_ = std::min(period, Nanos(kLongestSampled));
        }
    }

    /// Calls `visit(lane, stretch)` for each that has a length, in time order within each lane.
    template <class Visit>
    void forEach(LaneRange lanes, Visit visit) const {
        IdVector<LaneId, Stretch<Other>> open(lanes.end);
        const auto close = [&](LaneId lane) {
            if (!open[lane].range.empty()) {
                visit(lane, open[lane]);
            }
        };
        std::array<const Sample*, Column<Sample>::kChunkSize> picked{};
        samples_.forEachRun(0, samples_.size(), [&](std::span<const Sample> run) {
            for (const Sample* sample : pick(run, lanes, picked)) {
                const LaneId lane = sample->*laneOf_;
                if (!lengthen(open[lane], *sample)) {
                    close(lane);
                    restart(open[lane], *sample);
                }
            }
        });
        for (const LaneId lane : open.ids()) {
            close(lane);
        }
    }

private:
    /// With no branch, since the processor cannot foresee whose sample is next.
    std::span<const Sample*> pick(std::span<const Sample> run, LaneRange lanes,
                                  std::span<const Sample*> room) const {
        std::size_t count = 0;
        for (const Sample& sample : run) {
            room[count] = &sample;
            const std::size_t isInLanes = lanes.contains((sample.*laneOf_).index()) ? 1 : 0;
            count += isInLanes & std::size_t{sample.onCpu};
        }
        return room.first(count);
    }

    Nanos startOf(const Sample& sample) const {
        return std::max(sample.time - period_.value_or(Nanos(sample.weight)), 0ns);
    }

    bool lengthen(Stretch<Other>& stretch, const Sample& sample) const {
        const Nanos start = startOf(sample);
        const Nanos timerJitter = std::max(sample.time - start, 0ns) / 2;
        const bool continues = stretch.other == sample.*otherOf_ &&
                               start <= stretch.range.end + timerJitter && stretch.isOpen &&
                               sample.time - stretch.range.start <= Nanos(kLongestSampled);
        if (continues) {
            stretch.range.end = sample.time;
        }
        return continues;
    }

    /// Member by member: a whole struct would be copied just after it was stored, which is slow.
    void restart(Stretch<Other>& stretch, const Sample& sample) const {
        stretch.range.start = std::max(startOf(sample), stretch.range.end);
        stretch.range.end = sample.time;
        stretch.other = sample.*otherOf_;
        stretch.isOpen = true;
    }

    const Column<Sample>& samples_;
    LaneId Sample::*laneOf_;
    Other Sample::*otherOf_;
    /// None where each sample's weight is the time that it stands for.
    std::optional<Nanos> period_;
};

IdVector<CoreId, CoreIntervals> intervalsOfCores(const Trace& trace) {
    const Catalog& catalog = trace.catalog;
    if (catalog.threads().size() > SampledCoreInterval::kMaxThreads) {
        throw InputError("The input has samples, and more than " +
                         countOf(SampledCoreInterval::kMaxThreads, "thread") + ".");
    }
    IdVector<CoreId, Column<SampledCoreInterval>> columns(catalog.cores().size());
    const auto add = [&](CoreId core, const Stretch<ThreadId>& stretch) {
        const ThreadId thread = stretch.other;
        columns[core].appendResultOf([&] {
            return SampledCoreInterval{.start = stretch.range.start,
                                       .length = stretch.length() & kLongestSampled,
                                       .threadNumber =
                                           (thread.index() + 1) & SampledCoreInterval::kMaxThreads,
                                       .idle = thread && catalog[thread].isIdle};
        });
    };
    StretchFinder(trace, &Sample::core, &Sample::thread).forEach({0, columns.size()}, add);

    IdVector<CoreId, CoreIntervals> intervals;
    for (Column<SampledCoreInterval>& column : columns) {
        const std::size_t size = column.size();
        intervals.add({std::make_shared<Column<SampledCoreInterval>>(std::move(column)), 0, size});
    }
    return intervals;
}

/// Thousands of short lanes that grew by themselves would waste half of their memory. So they are
/// counted first, and then lie one after another in one column.
IdVector<ThreadId, ThreadIntervals> intervalsOfThreads(const Trace& trace, unsigned workers) {
    const Catalog& catalog = trace.catalog;
    const std::size_t threads = catalog.threads().size();
    const StretchFinder finder(trace, &Sample::thread, &Sample::core);
    IdVector<ThreadId, std::size_t> counts(threads);
    finder.forEach({0, threads}, [&counts](ThreadId thread, const auto&) { ++counts[thread]; });

    const auto column = std::make_shared<Column<SampledThreadInterval>>();
    IdVector<ThreadId, ThreadIntervals> intervals;
    IdVector<ThreadId, std::size_t> next;
    std::size_t total = 0;
    for (const std::size_t count : counts) {
        next.add(total);
        intervals.add({column, total, count});
        total += count;
    }
    column->extend(total);

    const auto add = [&, &rows = *column](ThreadId thread, const Stretch<CoreId>& stretch) {
        constexpr std::size_t kIntervalsInCacheLine = 4;
        const CoreId core = stretch.other;
        const std::size_t place = next[thread]++;
        rows[place] = {.start = stretch.range.start,
                       .length = stretch.length() & kLongestSampled,
                       .tier = core ? catalog[core].kind.tier() : CoreTier::Unknown,
                       .core = core};
        prefetch(&rows[std::min(place + kIntervalsInCacheLine, total - 1)]);
    };
    parallelFor(workers, workers, [&](std::size_t i) {
        mapFreshChunks();
        finder.forEach({threads * i / workers, threads * (i + 1) / workers}, add);
    });
    return intervals;
}

template <class IdType, class LaneType>
void index(IdVector<IdType, typename LaneType::Intervals> intervals,
           IdVector<IdType, LaneType>& lanes, unsigned workers, const Progress& progress) {
    parallelFor(lanes.size(), workers, [&](std::size_t i) {
        progress.throwIfCancelled();
        lanes[IdType(i)] = LaneType(std::move(intervals[IdType(i)]));
    });
}

} // namespace

void buildSampledLanes(Trace& trace, unsigned workers, const Progress& progress) {
    const auto ofCores = [&] {
        if (trace.coreLaneSource == LaneSource::Samples) {
            index(intervalsOfCores(trace), trace.coreLanes, 1, progress);
        }
    };
    const auto ofThreads = [&] {
        if (trace.threadLaneSource == LaneSource::Samples) {
            index(intervalsOfThreads(trace, workers), trace.threadLanes, workers, progress);
        }
    };
    runBoth(ofCores, ofThreads, workers);
}

} // namespace corelane
