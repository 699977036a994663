#include "core/merge/weight_checks.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// Timers jitter, and a recording's length may be rounded.
constexpr double kMaxOverCapacity = 1.2;
/// Sampling is luck, and a thread that a timer wakes is caught too often or too seldom.
constexpr double kMaxDisagreement = 2;
/// Fewer samples than this, too many or too few, prove nothing.
constexpr double kMinStraySamples = 20;

/// In nanoseconds, as doubles, so that no sum of a file's weights overflows.
struct SampledTime {
    double time = 0;
    double count = 0;

    void add(double nanoseconds, const Sample& sample) {
        time += nanoseconds;
        count += static_cast<double>(sample.count());
    }
};

double nanosecondsIn(Nanos time) {
    return static_cast<double>(time.count());
}

std::string formatNanoseconds(double time) {
    return formatDuration(scaled(1ns, std::min(time, nanosecondsIn(kMaxTime))));
}

class WeightChecker {
public:
    WeightChecker(Trace& trace, double unit)
        : trace_(trace),
          onCore_(trace.catalog.cores().size()),
          compared_(trace.catalog.threads().size()),
          ofProcess_(trace.catalog.processes().size()) {
        findComparableRanges();
        const Catalog& catalog = trace.catalog;
        trace.samples.forEachRun(0, trace.samples.size(), [&](std::span<const Sample> run) {
            for (const Sample& sample : run) {
                if (!sample.onCpu) {
                    continue;
                }
                const double time = unit * static_cast<double>(sample.weight);
                all_.add(time, sample);
                if (sample.core) {
                    onCore_[sample.core].add(time, sample);
                }
                if (sample.thread && compared_[sample.thread].contains(sample.time)) {
                    ofProcess_[catalog[sample.thread].process] += time;
                }
            }
        });
    }

    void checkCapacity() {
        // Totals without times need not be of the same stretch as the rest of the input.
        const Nanos length = trace_.sampling.hasTimes ? trace_.duration.value_or(0ns) : 0ns;
        const auto exceeds = [&](const SampledTime& sampled, std::size_t cores) {
            const double capacity = nanosecondsIn(length) * static_cast<double>(cores);
            return capacity > 0 && sampled.time > kMaxOverCapacity * capacity + slack();
        };
        const auto warn = [&](const SampledTime& sampled, const std::string& cores) {
            trace_.notes.warn("impossible-weights",
                              fmt::format("The samples add up to {} of CPU time, which {} cannot "
                                          "give in {}. Do not trust their weights.",
                                          formatNanoseconds(sampled.time), cores,
                                          formatDuration(length)));
        };
        if (exceeds(all_, trace_.info.coreCount)) {
            warn(all_, countOf(trace_.info.coreCount, "core"));
            return;
        }
        for (const CoreId core : onCore_.ids()) {
            if (exceeds(onCore_[core], 1)) {
                warn(onCore_[core], trace_.catalog.labelOf(core) + " alone");
                return;
            }
        }
    }

    void checkAgainstScheduler() {
        ProcessId worst;
        double worstGap = 0;
        double worstRan = 0;
        for (const ProcessId process : trace_.processes) {
            // A process without samples may not have been sampled.
            const double sampled = ofProcess_[process];
            if (sampled == 0) {
                continue;
            }
            const auto [ran, mayHaveRun] = scheduledTimeOf(process);
            const bool tooMuch = sampled > kMaxDisagreement * mayHaveRun + slack();
            // Other tools may sample only user code, or only the kernel's.
            const bool tooLittle = ran > kMaxDisagreement * sampled + slack() &&
                                   trace_.hasThreadStates() && !trace_.isFromOtherTools;
            if ((tooMuch || tooLittle) && std::abs(sampled - ran) > worstGap) {
                worst = process;
                worstGap = std::abs(sampled - ran);
                worstRan = ran;
            }
        }
        if (worst) {
            trace_.notes.warn("weights-disagree",
                              fmt::format("The samples of {} add up to {} of CPU time where the "
                                          "scheduler recorded {}. Do not trust their weights.",
                                          trace_.catalog.labelOf(worst),
                                          formatNanoseconds(ofProcess_[worst]),
                                          formatNanoseconds(worstRan)));
        }
    }

private:
    /// A thread's samples and its lane can be compared only where both were recorded.
    void findComparableRanges() {
        if (!trace_.hasScheduling() || !trace_.sampling.hasTimes || trace_.lanesAreCutOff) {
            return;
        }
        const TimeRange sampled{trace_.samples[0].time, trace_.samples.back().time + 1ns};
        for (const ThreadId id : compared_.ids()) {
            const ThreadIntervals& intervals = trace_.threadLanes[id].intervals();
            const Thread& thread = trace_.catalog[id];
            if (!intervals.empty() && thread.process && !thread.isIdle) {
                compared_[id] =
                    sampled.clippedTo({intervals[0].start, intervals[intervals.size() - 1].end});
            }
        }
    }

    /// Its time on the cores, and the same with all the time of which nothing is known.
    std::pair<double, double> scheduledTimeOf(ProcessId process) const {
        double ran = 0;
        double unknown = 0;
        for (const ThreadId thread : trace_.threadsOf[process]) {
            const TimeRange range = compared_[thread];
            if (!range.empty()) {
                const ThreadTimes times(trace_.threadLanes[thread].shares(range));
                ran += nanosecondsIn(times.onCore());
                unknown += nanosecondsIn(times.in(ThreadState::Unknown) + range.length() -
                                         trace_.scheduledTimeIn(range));
            }
        }
        return {ran, ran + unknown};
    }

    double slack() const { return all_.count > 0 ? kMinStraySamples * all_.time / all_.count : 0; }

    Trace& trace_;
    SampledTime all_;
    IdVector<CoreId, SampledTime> onCore_;
    IdVector<ThreadId, TimeRange> compared_;
    /// Within the ranges of `compared_`.
    IdVector<ProcessId, double> ofProcess_;
};

} // namespace

void checkSampleWeights(Trace& trace) {
    std::optional<Nanos> unit;
    if (trace.weightUnit == WeightUnit::Nanoseconds) {
        unit = 1ns;
    } else if (trace.weightUnit == WeightUnit::Samples) {
        unit = trace.sampling.period;
    }
    if (unit && !trace.samples.empty()) {
        WeightChecker checker(trace, nanosecondsIn(*unit));
        checker.checkCapacity();
        checker.checkAgainstScheduler();
    }
}

} // namespace corelane
