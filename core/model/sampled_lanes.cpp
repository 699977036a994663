#include "core/model/sampled_lanes.h"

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
};

struct LaneRange {
    std::size_t first = 0;
    std::size_t end = 0;

    bool contains(std::size_t lane) const { return lane - first < end - first; }
};

constexpr LaneRange kEveryLane{0, std::numeric_limits<std::size_t>::max()};

/// Calls `visit(lane, range, other)` for each stretch, in time order within each lane. A length of
/// none stands for each sample's weight.
template <class LaneId, class Other, class Visit>
void forEachStretch(const Column<Sample>& samples, std::optional<Nanos> length,
                    LaneId Sample::*laneOf, Other Sample::*otherOf, LaneRange lanes, Visit visit) {
    IdVector<LaneId, Stretch<Other>> open;
    const auto add = [&](const Sample& sample) {
        Stretch<Other>& last = open.ensure(sample.*laneOf);
        Nanos start = std::max(sample.time - length.value_or(Nanos(sample.weight)), 0ns);
        if (std::exchange(last.isOpen, true)) {
            const Nanos timerJitter = std::max(sample.time - start, 0ns) / 2;
            if (last.other == sample.*otherOf && start <= last.range.end + timerJitter) {
                last.range.end = sample.time;
                return;
            }
            visit(sample.*laneOf, last.range, last.other);
            start = std::max(start, last.range.end);
        }
        last.range = {start, sample.time};
        last.other = sample.*otherOf;
    };
    samples.forEachRun(0, samples.size(), [&](std::span<const Sample> run) {
        for (const Sample& sample : run) {
            if (sample.onCpu && sample.*laneOf && lanes.contains((sample.*laneOf).index())) {
                add(sample);
            }
        }
    });
    for (const LaneId lane : open.ids()) {
        if (open[lane].isOpen) {
            visit(lane, open[lane].range, open[lane].other);
        }
    }
}

void fillCoreLanes(const Column<Sample>& samples, std::optional<Nanos> length, Facts& lanes) {
    const auto add = [&lanes](CoreId core, TimeRange range, ThreadId thread) {
        lanes.coreIntervals.ensure(core).appendResultOf(
            [&] { return CoreInterval{.start = range.start, .end = range.end, .thread = thread}; });
    };
    forEachStretch(samples, length, &Sample::core, &Sample::thread, kEveryLane, add);
}

/// Thousands of short lanes that grew by doubling would waste half of their memory.
IdVector<ThreadId, std::size_t> countStretches(const Column<Sample>& samples,
                                               std::optional<Nanos> length) {
    IdVector<ThreadId, std::size_t> counts;
    forEachStretch(samples, length, &Sample::thread, &Sample::core, kEveryLane,
                   [&counts](ThreadId thread, TimeRange, CoreId) { ++counts.ensure(thread); });
    return counts;
}

void fillThreadLanes(const Column<Sample>& samples, std::optional<Nanos> length,
                     const IdVector<ThreadId, std::size_t>& counts, LaneRange own, Facts& lanes) {
    for (std::size_t i = own.first; i < own.end; ++i) {
        lanes.threadIntervals[ThreadId(i)].reserve(counts[ThreadId(i)]);
    }
    const auto add = [&lanes](ThreadId thread, TimeRange range, CoreId core) {
        lanes.threadIntervals[thread].appendInTurn(ThreadInterval{
            .start = range.start, .end = range.end, .core = core, .state = ThreadState::Running});
    };
    forEachStretch(samples, length, &Sample::thread, &Sample::core, own, add);
}

} // namespace

Facts lanesFromSamples(const Column<Sample>& samples, WeightUnit unit, std::optional<Nanos> period,
                       unsigned workers) {
    std::optional<Nanos> length;
    if (unit != WeightUnit::Nanoseconds) {
        length = period.value_or(typicalGap(samples));
    }
    Facts lanes;
    lanes.laneSource = LaneSource::Samples;
    IdVector<ThreadId, std::size_t> counts;
    runBoth([&] { counts = countStretches(samples, length); },
            [&] { fillCoreLanes(samples, length, lanes); }, workers);
    lanes.threadIntervals.resize(counts.size());
    parallelFor(workers, workers, [&](std::size_t i) {
        const LaneRange own{counts.size() * i / workers, counts.size() * (i + 1) / workers};
        fillThreadLanes(samples, length, counts, own, lanes);
    });
    return lanes;
}

} // namespace corelane
