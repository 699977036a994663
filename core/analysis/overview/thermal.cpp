#include "core/analysis/overview/thermal.h"

namespace corelane {

std::vector<ThermalPeriod> thermalPeriods(const Trace& trace) {
    std::vector<ThermalPeriod> periods;
    for (const std::string_view name : {kThermalStateTable, kThermalPressure.name}) {
        const DataTable* table = trace.findTable(name);
        if (table == nullptr) {
            continue;
        }
        const ColumnId state = table->schema().find("thermal-state");
        const ColumnId induced = table->schema().find("is-induced");
        for (std::size_t index = 0; index < table->size(); ++index) {
            const RowRef row(*table, index);
            if (const std::optional<TimeRange> range = row.range(); range && row[state].text()) {
                periods.push_back({*range, row[state].text(), row[induced].number() > 0});
            }
        }
    }
    std::ranges::stable_sort(periods, {}, [](const ThermalPeriod& p) { return p.range.start; });
    periods.erase(std::unique(periods.begin(), periods.end()), periods.end());
    return periods;
}

} // namespace corelane
