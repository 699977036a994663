#include "core/import/instruments/switch_samples.h"

#include <map>

namespace corelane::instruments {
namespace {

enum class Trigger { Timer, SwitchIn, SwitchOut, FirstSwitchIn };

/// Calls `visit(sample, previous)`, with the thread's previous sample as it was before its visit.
template <class Visit>
void forEachWithPrevious(Column<Sample>& samples, Visit visit) {
    IdVector<ThreadId, std::optional<Sample>> last;
    for (Sample& sample : samples) {
        if (sample.thread) {
            visit(sample, std::exchange(last.ensure(sample.thread), sample));
        }
    }
}

/// The commonest weight among the running samples that follow no wait.
std::uint64_t timerPeriodOf(Column<Sample>& samples) {
    std::map<std::uint64_t, std::size_t> counts;
    forEachWithPrevious(samples, [&](const Sample& sample, const std::optional<Sample>& previous) {
        if (sample.onCpu && (!previous || previous->onCpu)) {
            ++counts[std::uint64_t{sample.weight}];
        }
    });
    const auto commonest =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return commonest == counts.end() ? 0 : commonest->first;
}

Trigger triggerOf(const Sample& sample, const std::optional<Sample>& previous,
                  std::uint64_t period) {
    if (!previous && !sample.onCpu) {
        return Trigger::SwitchOut;
    }
    // A thread is first sampled as it comes onto a core, and the period stands in for its wait.
    if (sample.weight == period) {
        return previous ? Trigger::Timer : Trigger::FirstSwitchIn;
    }
    const bool followsRun =
        previous && previous->onCpu && previous->time + Nanos(sample.weight) == sample.time;
    if (followsRun) {
        return Trigger::SwitchOut;
    }
    return sample.onCpu ? Trigger::SwitchIn : Trigger::Timer;
}

bool samplesSwitches(Column<Sample>& samples, std::uint64_t period) {
    std::size_t waiting = 0;
    std::size_t switchesOut = 0;
    std::size_t switchesIn = 0;
    forEachWithPrevious(samples, [&](const Sample& sample, const std::optional<Sample>& previous) {
        const Trigger trigger = previous ? triggerOf(sample, previous, period) : Trigger::Timer;
        waiting += sample.onCpu ? 0 : 1;
        switchesOut += !sample.onCpu && trigger == Trigger::SwitchOut ? 1 : 0;
        switchesIn += trigger == Trigger::SwitchIn ? 1 : 0;
    });
    return switchesIn > 0 && 2 * switchesOut > waiting;
}

} // namespace

void separateSwitchSamples(Facts& table) {
    Column<Sample>& samples = table.samples;
    samples.sort([](const Sample& a, const Sample& b) { return a.time < b.time; });
    const std::uint64_t period = timerPeriodOf(samples);
    table.hasSwitchSamples = samplesSwitches(samples, period);
    if (!table.hasSwitchSamples) {
        return;
    }
    std::uint64_t atSwitches = 0;
    forEachWithPrevious(samples, [&](Sample& sample, const std::optional<Sample>& previous) {
        const Trigger trigger = triggerOf(sample, previous, period);
        if (trigger == Trigger::Timer) {
            return;
        }
        ++atSwitches;
        sample.onCpu = false;
        sample.core = {};
        if (trigger != Trigger::SwitchIn) {
            sample.weight = 0;
        }
    });
    table.notes.info("switch-sample",
                     "A sample was taken at a context switch, so it counts as waiting. CPU time "
                     "comes from the timer's samples.",
                     atSwitches);
}

} // namespace corelane::instruments
