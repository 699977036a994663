#pragma once

#include "core/model/tracks/counter_tracks.h"
#include "core/query/selection.h"

/// Figures from what powermetrics and spindump say of whole processes.
namespace corelane {

/// A mean that weighs each value by a length of time.
class TimeMean {
public:
    void add(std::optional<double> value, Nanos length);
    /// None while nothing was added.
    std::optional<double> value() const;

private:
    double sum_ = 0;
    double seconds_ = 0;
};

/// One process's readings within a range. Rates are means over the intervals that list it.
struct TaskUse {
    ProcessId process{};
    Nanos listed{};
    Nanos cpu{};
    TimeMean interruptWakeups{};
    TimeMean idleWakeups{};
    TimeMean energyImpact{};
    /// Weighed by CPU time.
    TimeMean performanceShare{};
    std::optional<int> highestLatencyTier{};

    /// Takes a row of kPowerTasks.
    void add(const RowRef& reading, TimeRange within);
};

/// The process's rows of kPowerTasks, in time order.
std::vector<RowRef> taskReadingsOf(const Trace& trace, ProcessId process);

/// Of a row of powermetrics' tables, which always has one.
inline TimeRange intervalOf(const RowRef& reading) {
    return reading.range().value_or(TimeRange());
}

/// powermetrics' figures about the whole machine.
std::vector<CounterTrack> powerCounters(const Trace& trace);

/// For each process with a reading in the range, by pid.
std::vector<TaskUse> taskUses(const Trace& trace, TimeRange range);

/// For each process of the catalog. A spindump gives its figure only for the whole report.
IdVector<ProcessId, std::optional<Nanos>> reportedCpuTimes(const Trace& trace, TimeRange range);

/// "2,507 MHz", "5.9 %", "2.30 MiB/s".
std::string formatReading(double value, std::string_view unit);

} // namespace corelane
