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

void TaskUse::add(const RowRef& reading, TimeRange within) {
    const Nanos length = intervalOf(reading).clippedTo(within).length();
    if (length == 0ns) {
        return;
    }
    const Nanos used = scaled(length, reading[kPowerTasks["cores"]].number().value_or(0));
    process = reading[kPowerTasks["process"]].process();
    listed += length;
    cpu += used;
    interruptWakeups.add(reading[kPowerTasks["wakeups"]].number(), length);
    idleWakeups.add(reading[kPowerTasks["idle-wakeups"]].number(), length);
    energyImpact.add(reading[kPowerTasks["energy-impact"]].number(), length);
    performanceShare.add(reading[kPowerTasks["p-core-share"]].number(), used);
    if (const Value tier = reading[kPowerTasks["latency-tier"]]; tier.isInteger()) {
        highestLatencyTier = std::max(highestLatencyTier.value_or(0), static_cast<int>(tier.bits));
    }
}

std::vector<RowRef> taskReadingsOf(const Trace& trace, ProcessId process) {
    std::vector<RowRef> readings;
    if (const DataTable* table = trace.findTable(kPowerTasks.name)) {
        for (const std::uint32_t row : table->rowsOf(process)) {
            readings.emplace_back(*table, row);
        }
    }
    return readings;
}

std::vector<CounterTrack> powerCounters(const Trace& trace) {
    const DataTable* table = trace.findTable(kPowerCounters.name);
    return table != nullptr ? counterTracksOf(*table, trace.catalog) : std::vector<CounterTrack>();
}

std::vector<TaskUse> taskUses(const Trace& trace, TimeRange range) {
    std::map<std::pair<Pid, ProcessId>, TaskUse> byPid;
    trace.forEachRowOf(kPowerTasks, [&](const RowRef& reading) {
        if (intervalOf(reading).overlaps(range)) {
            const ProcessId process = reading.process(trace.catalog);
            byPid[{trace.catalog[process].pid, process}].add(reading, range);
        }
    });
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
        trace.forEachRowOf(kProcessCpu, [&](const RowRef& row) {
            std::optional<Nanos>& time = times[row.process(trace.catalog)];
            time = time.value_or(0ns) + lengthIn(row[kProcessCpu["cpu"]]).value_or(0ns);
        });
    }
    for (const TaskUse& use : taskUses(trace, range)) {
        times[use.process] = use.cpu;
    }
    return times;
}

std::string formatReading(double value, std::string_view unit) {
    constexpr double kMinWhole = 10;
    constexpr double kMaxWhole = 1e18;
    if (value < 0) {
        return "-" + formatReading(-value, unit);
    }
    const auto whole = static_cast<std::uint64_t>(std::llround(std::min(value, kMaxWhole)));
    if (unit == "B" || unit == "B/s") {
        return formatSize(whole) + std::string(unit.substr(1));
    }
    const std::string number =
        value < kMinWhole || value > kMaxWhole ? fmt::format("{:.1f}", value) : formatCount(whole);
    return number + (unit.empty() || unit.starts_with('/') ? "" : " ") + std::string(unit);
}

} // namespace corelane
