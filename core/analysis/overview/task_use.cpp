#include "core/analysis/overview/task_use.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace corelane {

void TimeMean::add(std::optional<double> value, Nanos length) {
    if (value) {
        sum_ += *value * ratio(length, 1s);
        seconds_ += ratio(length, 1s);
    }
}

std::optional<double> TimeMean::value() const {
    return seconds_ > 0 ? std::optional(sum_ / seconds_) : std::nullopt;
}

void TaskUse::add(const TaskReading& reading, TimeRange within) {
    const Nanos length = reading.range.clippedTo(within).length();
    if (length == 0ns) {
        return;
    }
    const Nanos used = scaled(length, reading.cores);
    process = reading.process;
    listed += length;
    cpu += used;
    interruptWakeups.add(reading.interruptWakeups, length);
    idleWakeups.add(reading.idleWakeups, length);
    energyImpact.add(reading.energyImpact, length);
    performanceShare.add(reading.performanceShare, used);
    highestLatencyTier = std::max(highestLatencyTier, reading.latencyTier);
}

std::vector<TaskUse> taskUses(const Trace& trace, TimeRange range) {
    std::map<Pid, TaskUse> byPid;
    for (const TaskReading& reading : trace.tools.tasks) {
        if (reading.range.overlaps(range)) {
            byPid[trace.catalog[reading.process].pid].add(reading, range);
        }
    }
    std::vector<TaskUse> uses;
    uses.reserve(byPid.size());
    for (const auto& entry : byPid) {
        uses.push_back(entry.second);
    }
    return uses;
}

IdVector<ProcessId, std::optional<Nanos>> reportedCpuTimes(const Trace& trace, TimeRange range) {
    IdVector<ProcessId, std::optional<Nanos>> times(trace.catalog.processes().size());
    if (range == TimeRange::everything()) {
        for (const auto& [process, time] : trace.tools.processCpu) {
            times[process] = times[process].value_or(0ns) + time;
        }
    }
    for (const TaskUse& use : taskUses(trace, range)) {
        times[use.process] = use.cpu;
    }
    return times;
}

std::string formatReading(double value, std::string_view unit) {
    constexpr double kMinWhole = 10;
    const std::string number = value < kMinWhole
                                   ? fmt::format("{:.1f}", value)
                                   : formatCount(static_cast<std::uint64_t>(std::llround(value)));
    return number + (unit.empty() || unit.starts_with('/') ? "" : " ") + std::string(unit);
}

} // namespace corelane
