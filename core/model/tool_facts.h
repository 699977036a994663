#pragma once

#include "core/base/time.h"
#include "core/model/ids.h"

#include <optional>
#include <string>
#include <vector>

/// What only tools other than Instruments report.
namespace corelane {

/// A figure about the whole machine that was read at intervals.
struct CounterSeries {
    struct Reading {
        TimeRange range;
        double value = 0;
    };

    std::string name;
    /// "MHz", "%", "mW" or "/s".
    std::string unit;
    /// In time order.
    std::vector<Reading> readings{};
};

/// What powermetrics saw of one process in one of its intervals. It lists only the active ones.
struct TaskReading {
    TimeRange range{};
    ProcessId process{};
    /// CPU time as a multiple of one core.
    double cores = 0;
    /// These three are rates, for each second.
    std::optional<double> interruptWakeups{};
    std::optional<double> idleWakeups{};
    std::optional<double> energyImpact{};
    /// The share of its CPU time that was on P cores, from 0 to 1.
    std::optional<double> performanceShare{};
    /// How far its timers may be put off, from 0 to 5.
    std::optional<int> latencyTier{};
};

/// The CPU time of a process over a whole report.
struct ProcessCpu {
    ProcessId process;
    Nanos time{};
};

/// System calls that a tool counted, without saying when they were made.
struct CallTotal {
    /// None when the tool counted by process.
    StringId name{};
    ProcessId process{};
    std::uint64_t calls = 0;
    std::optional<std::uint64_t> errors{};
    std::optional<Nanos> time{};
    std::optional<Nanos> cpu{};

    CallTotal& operator+=(const CallTotal& more) {
        const auto add = [](auto& sum, const auto& part) {
            if (part) {
                sum = sum ? *sum + *part : *part;
            }
        };
        calls += more.calls;
        add(errors, more.errors);
        add(time, more.time);
        add(cpu, more.cpu);
        return *this;
    }
};

/// An attempt to run a program.
struct Launch {
    std::optional<Nanos> time{};
    ProcessId process{};
    std::optional<Pid> parent{};
    StringId name{};
    StringId arguments{};
    /// 0, or a negative errno.
    std::optional<std::int64_t> result{};
};

struct ToolFacts {
    std::vector<CounterSeries> counters;
    /// In time order.
    std::vector<TaskReading> tasks;
    std::vector<ProcessCpu> processCpu;
    std::vector<CallTotal> callTotals;
    std::vector<Launch> launches;
};

} // namespace corelane
