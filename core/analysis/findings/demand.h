#pragma once

#include "core/analysis/findings/series.h"
#include "core/analysis/overview/core_speeds.h"
#include "core/analysis/threads/thread_spans.h"

namespace corelane {

/// How many of a process's threads wanted a core, and what they got, from the first time that one
/// did to the last.
class Demand {
public:
    /// In threads, on average over a bin.
    struct Level {
        /// Running, waiting for a core, or forced to idle.
        double wanting = 0;
        double running = 0;
        double onSlowCores = 0;
        /// Those among `wanting` that were at priority 4 or below.
        double capped = 0;

        void add(const Level& other, double factor);
    };

    Demand(const Trace& trace, ProcessId process, const CoreSpeeds& speeds);

    const Series& wanting() const { return wanting_; }

    /// The machine's cores. Where the recording names none, the most that the process had at once.
    double cores() const { return cores_; }

    template <class ValueOf>
    Series seriesOf(ValueOf valueOf) const {
        Series series(start_);
        for (const Step& step : steps_) {
            series.extendTo(step.end, valueOf(step.level));
        }
        return series;
    }

private:
    struct Step {
        Nanos end{};
        Level level;
    };
    class Binner;

    Nanos start_{};
    std::vector<Step> steps_;
    double cores_ = 1;
    Series wanting_{0ns};
};

/// The process's threads' time in the range, without idle threads.
ThreadTimes timesIn(const Trace& trace, ProcessId process, TimeRange range);

/// From the start of the process's lanes to their end. Empty without any.
TimeRange extentOfLanes(const Trace& trace, ProcessId process);

/// The time in which threads wanted a core, whether or not they had one.
inline Nanos wantedTime(const ThreadTimes& times) {
    return times.onCore() + times.waitingForCore() + times.in(ThreadState::Throttled);
}

/// The kernel's cap for a napping or background process (MAXPRI_THROTTLE).
inline constexpr Priority kThrottledPriority{4};

constexpr bool isCapped(Priority priority) {
    return priority <= kThrottledPriority;
}

} // namespace corelane
