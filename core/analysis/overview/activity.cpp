#include "core/analysis/overview/activity.h"

namespace corelane {

namespace {

/// Calls `visit(range, cell)` with one column of each of the process's rows, in time order.
template <class Visit>
void forEachReading(const Trace& trace, ProcessId process, std::string_view mnemonic, Visit visit) {
    const DataTable* table = trace.findTable(kActivityTable);
    if (table == nullptr) {
        return;
    }
    const ColumnId column = table->schema().find(mnemonic);
    for (const std::uint32_t index : table->rowsOf(process)) {
        const RowRef row(*table, index);
        visit(row.range().value_or(TimeRange()), row[column]);
    }
}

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
    // The total runs from the start of the process to the end of the interval.
    forEachReading(trace, process, "cpu-total", [&](TimeRange range, Value cell) {
        const std::optional<Nanos> total =
            lengthIn(cell) <= kMaxTime ? lengthIn(cell) : std::nullopt;
        if (before && total >= before) {
            readings.push_back({range, ratio(*total - *before, range.length())});
        }
        before = total;
    });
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
    forEachReading(trace, process, "app-nap", [&](TimeRange range, Value nap) {
        const bool wasNapping = std::exchange(napping, nap.number() > 0);
        if (napping && wasNapping) {
            naps.back().end = std::max(naps.back().end, range.end);
        } else if (napping) {
            naps.push_back(range);
        }
    });
    return naps;
}

std::vector<TimeRange> recordedAwake(const Trace& trace, ProcessId process) {
    std::vector<TimeRange> readings;
    forEachReading(trace, process, "app-nap", [&readings](TimeRange range, Value nap) {
        if (nap.number() == 0) {
            readings.push_back(range);
        }
    });
    return readings;
}

bool recordedAwakeWithin(const Trace& trace, ProcessId process, TimeRange range) {
    return std::ranges::any_of(recordedAwake(trace, process), [range](TimeRange reading) {
        return reading.clippedTo(range) == reading;
    });
}

Nanos timeWithNapRecord(const Trace& trace, ProcessId process, TimeRange range) {
    Nanos time = 0ns;
    forEachReading(trace, process, "app-nap", [&](TimeRange reading, Value nap) {
        time += nap.number() ? reading.clippedTo(range).length() : 0ns;
    });
    return time;
}

bool isMonitored(const Trace& trace, ProcessId process) {
    const DataTable* table = trace.findTable(kActivityTable);
    return table != nullptr && !table->rowsOf(process).empty();
}

} // namespace corelane
