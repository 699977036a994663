#include "core/merge/table_builder.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {

void listTables(Trace& trace, const std::vector<Facts*>& tables) {
    std::map<std::string, TableInfo> byName;
    for (const Facts* table : tables) {
        TableInfo& info = byName[table->table];
        info = {table->table, info.rows + table->rows, info.used || table->used};
    }
    std::vector<std::string> unused;
    std::uint64_t unusedRows = 0;
    for (const auto& [name, info] : byName) {
        trace.tables.push_back(info);
        if (info.rows == 0) {
            trace.notes.info("empty-table", fmt::format("The {} table has no rows.", name));
        } else if (!info.used) {
            unused.push_back(name);
            unusedRows += info.rows;
        }
    }
    trace.notes.info("unused-table",
                     "The rows of these tables are not used: " + join(unused, ", ") + ".",
                     unusedRows);
}

void takeTableRows(Trace& trace, const std::vector<Facts*>& tables) {
    const auto countingCalls = std::ranges::count_if(
        tables, [](const Facts* table) { return table->data.contains(kCallCounts.name); });
    trace.notes.info("several-counts",
                     "Several files count system calls. A call is listed once for each of them.",
                     countingCalls > 1 ? 1 : 0);
    for (Facts* table : tables) {
        for (auto& entry : std::exchange(table->data, {})) {
            addTable(trace.data, std::move(entry.second));
        }
    }
    indexTables(trace);
}

void indexTables(Trace& trace) {
    for (const std::string_view name : {kActivityTable, kPowerTasks.name}) {
        if (const auto table = trace.data.find(name); table != trace.data.end()) {
            table->second.indexByProcess(trace.catalog);
        }
    }
}

std::set<ProcessId> processesInTables(const Trace& trace) {
    std::set<ProcessId> processes;
    for (const auto& [name, table] : trace.data) {
        const ColumnId owner = table.roles().process;
        if (!owner || table.roles().display == Display::None) {
            continue;
        }
        IdVector<ProcessId, char> seen(trace.catalog.processes().size());
        for (std::size_t row = 0; row < table.size(); ++row) {
            const ProcessId process = table.at(row, owner).process();
            if (process && std::exchange(seen[process], 1) == 0) {
                processes.insert(process);
            }
        }
    }
    return processes;
}

} // namespace corelane
