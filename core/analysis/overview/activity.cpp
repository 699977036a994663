#include "core/analysis/overview/activity.h"

namespace corelane {

namespace {

struct Measured {
    Nanos cpu{};
    Nanos covered{};
};

Measured measure(const Trace& trace, ProcessId process, TimeRange range) {
    Measured measured;
    for (const CpuReading& reading : cpuReadings(trace, process)) {
        const Nanos inside = reading.range.clippedTo(range).length();
        measured.cpu += scaled(inside, reading.cores);
        measured.covered += inside;
    }
    return measured;
}

} // namespace

std::vector<CpuReading> cpuReadings(const Trace& trace, ProcessId process) {
    std::vector<CpuReading> readings;
    std::optional<Nanos> before;
    for (const ActivityReading& reading : trace.activity[process]) {
        if (before && reading.cpuTotal >= before) {
            readings.push_back(
                {reading.range, ratio(*reading.cpuTotal - *before, reading.range.length())});
        }
        before = reading.cpuTotal;
    }
    return readings;
}

std::optional<Nanos> monitoredCpuTime(const Trace& trace, ProcessId process, TimeRange range) {
    const auto [cpu, covered] = measure(trace, process, range);
    return covered > 0ns ? std::optional(cpu) : std::nullopt;
}

std::optional<double> monitoredCores(const Trace& trace, ProcessId process, TimeRange range) {
    const auto [cpu, covered] = measure(trace, process, range);
    return covered > 0ns ? std::optional(ratio(cpu, covered)) : std::nullopt;
}

std::vector<TimeRange> recordedNaps(const Trace& trace, ProcessId process) {
    std::vector<TimeRange> naps;
    bool napping = false;
    for (const ActivityReading& reading : trace.activity[process]) {
        const bool wasNapping = std::exchange(napping, reading.napping == true);
        if (napping && wasNapping) {
            naps.back().end = std::max(naps.back().end, reading.range.end);
        } else if (napping) {
            naps.push_back(reading.range);
        }
    }
    return naps;
}

bool recordedAwakeWithin(const Trace& trace, ProcessId process, TimeRange range) {
    return std::ranges::any_of(trace.activity[process], [range](const ActivityReading& reading) {
        return reading.napping == false && reading.range.clippedTo(range) == reading.range;
    });
}

} // namespace corelane
