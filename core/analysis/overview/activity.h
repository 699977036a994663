#pragma once

#include "core/model/trace.h"

namespace corelane {

struct CpuReading {
    TimeRange range;
    /// The average number of cores in use.
    double cores = 0;
};

/// The process's CPU use in each of Activity Monitor's intervals but the first.
std::vector<CpuReading> cpuReadings(const Trace& trace, ProcessId process);

/// The CPU time of a process in a range, from Activity Monitor's running totals. An interval that
/// the range cuts counts in proportion. None when no two readings enclose any of the range.
std::optional<Nanos> monitoredCpuTime(const Trace& trace, ProcessId process, TimeRange range);

/// The same, as an average number of cores over the part of the range that readings enclose.
std::optional<double> monitoredCores(const Trace& trace, ProcessId process, TimeRange range);

/// The stretches in which Activity Monitor saw the process napping.
std::vector<TimeRange> recordedNaps(const Trace& trace, ProcessId process);

/// Whether Activity Monitor saw the process awake for a whole interval inside the range.
bool recordedAwakeWithin(const Trace& trace, ProcessId process, TimeRange range);

/// The intervals in which Activity Monitor saw the process awake.
std::vector<TimeRange> recordedAwake(const Trace& trace, ProcessId process);

/// How much of the range Activity Monitor saw the process napping or awake for.
Nanos timeWithNapRecord(const Trace& trace, ProcessId process, TimeRange range);

/// Whether Activity Monitor has any reading of the process.
bool isMonitored(const Trace& trace, ProcessId process);

} // namespace corelane
