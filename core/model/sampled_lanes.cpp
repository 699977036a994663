#include "core/model/sampled_lanes.h"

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

template <class Interval, class Same>
void extend(Column<Interval>& lane, Interval next, Same same) {
    if (!lane.empty()) {
        Interval& last = lane.back();
        const Nanos timerJitter = next.range().length() / 2;
        if (same(last) && next.start <= last.end + timerJitter) {
            last.end = next.end;
            return;
        }
        next.start = std::max(next.start, last.end);
    }
    lane.append(next);
}

} // namespace

Facts lanesFromSamples(const Column<Sample>& samples, WeightUnit unit,
                       std::optional<Nanos> period) {
    const bool weightIsTime = unit == WeightUnit::Nanoseconds;
    const Nanos gap = weightIsTime ? 0ns : period.value_or(typicalGap(samples));

    Facts lanes;
    lanes.laneSource = LaneSource::Samples;
    for (const Sample& sample : samples) {
        if (!sample.onCpu) {
            continue;
        }
        const Nanos length = weightIsTime ? Nanos(sample.weight) : gap;
        const Nanos start = std::max(sample.time - length, 0ns);
        if (sample.core) {
            extend(lanes.coreIntervals.ensure(sample.core),
                   CoreInterval{.start = start, .end = sample.time, .thread = sample.thread},
                   [&](const CoreInterval& last) { return last.thread == sample.thread; });
        }
        if (sample.thread) {
            const ThreadInterval running{.start = start,
                                         .end = sample.time,
                                         .core = sample.core,
                                         .state = ThreadState::Running};
            extend(lanes.threadIntervals.ensure(sample.thread), running,
                   [&](const ThreadInterval& last) { return last.core == sample.core; });
        }
    }
    return lanes;
}

} // namespace corelane
