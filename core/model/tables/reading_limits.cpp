#include "core/model/tables/reading_limits.h"

#include <algorithm>

namespace corelane {
namespace {

bool isPossibleReading(Value cell) {
    return cell.isAbsent() || isPossibleFigure(cell.number().value_or(-1));
}

template <class Test>
bool holdsForEveryRow(const DataTables& tables, const ToolTable& which, Test holds) {
    const auto found = tables.find(which.name);
    if (found == tables.end()) {
        return true;
    }
    const DataTable& table = found->second;
    std::vector<Value> cells(table.schema().columns.size());
    bool isPossible = table.schema() == which.schema();
    for (std::size_t row = 0; row < table.size() && isPossible; ++row) {
        for (const ColumnId column : table.schema().ids()) {
            cells[column.index()] = table.at(row, column);
        }
        isPossible = holds(std::span<const Value>(cells));
    }
    return isPossible;
}

} // namespace

bool isPossibleFigure(double value) {
    constexpr double kLargest = 1e12;
    return value >= 0 && value <= kLargest;
}

bool TaskReadingLimit::admit(std::span<const Value> row) {
    // 32 years, which is a ninth of what Nanos can hold.
    constexpr double kMaxCpuSeconds = 1e9;
    const std::optional<TimeRange> range =
        rangeOfCells(row[kPowerTasks["start"].index()], row[kPowerTasks["duration"].index()], {});
    const std::span<const Value> figures = row.subspan(kPowerTasks["cores"].index());
    const std::optional<double> cores = figures.front().number();
    if (!range || !cores || *cores > Catalog::kMaxCores ||
        !std::ranges::all_of(figures, isPossibleReading)) {
        return false;
    }
    const double seconds = *cores * ratio(range->length(), 1s);
    if (seconds > kMaxCpuSeconds - cpuSeconds_) {
        return false;
    }
    cpuSeconds_ += seconds;
    return true;
}

bool toolTablesArePossible(const DataTables& tables) {
    using Cells = std::span<const Value>;
    TaskReadingLimit limit;
    const auto always = [](Cells) {
        return true;
    };
    return holdsForEveryRow(tables, kPowerTasks,
                            [&limit](Cells row) {
                                return row[kPowerTasks["process"].index()].process() &&
                                       limit.admit(row);
                            }) &&
           holdsForEveryRow(
               tables, kPowerCounters,
               [](Cells row) { return isPossibleReading(row[kPowerCounters["value"].index()]); }) &&
           holdsForEveryRow(tables, kProcessCpu,
                            [](Cells row) {
                                return static_cast<bool>(
                                    row[kProcessCpu["process"].index()].process());
                            }) &&
           holdsForEveryRow(tables, kThermalPressure, always) &&
           holdsForEveryRow(tables, kCallCounts, always) &&
           holdsForEveryRow(tables, kExecs, always) &&
           holdsForEveryRow(tables, kReportedEvents, always) &&
           holdsForEveryRow(tables, kProcessStates, always);
}

} // namespace corelane
