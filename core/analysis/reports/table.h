#pragma once

#include "core/analysis/timeline/inspection.h"
#include "core/query/grid.h"

#include <functional>

namespace corelane {

/// Where a row is on the timeline. Any member may be empty.
struct Place {
    ProcessId process{};
    ThreadId thread{};
    std::optional<Moment> moment{};
    TimeRange range{};
};

/// Figures for the command line and the window alike.
struct Table {
    using Column = GridColumn;

    struct Row {
        std::vector<Cell> cells;
        Place place{};
    };

    /// In JSON. The first table of a report is "rows".
    std::string key;
    std::string title;
    std::vector<Column> columns;
    std::vector<Row> rows{};
    /// What the figures mean; or with no rows, why there are none and what to record.
    std::string caption{};

    /// The table must have a column with that key.
    const Cell& cellOf(const Row& row, std::string_view columnKey) const;

    /// Largest first. Equal rows keep their order.
    void sortBy(std::string_view columnKey);
    /// The same, with equal rows in the order of their cells: that of ids varies from load to load.
    void rankBy(std::string_view columnKey);
};

/// Rows that are made only when asked for, on any thread.
struct RowSource {
    std::vector<Table::Column> columns;
    std::size_t rows = 0;
    std::function<Table::Row(std::size_t)> row;
};

/// The tables of one command, and of one tab of the window.
using Report = std::vector<Table>;

/// The pid and the name.
std::vector<Table::Column> processColumns();
std::vector<Cell> processCells(const Catalog& catalog, ProcessId process);

/// Those, then the tid and the thread's name.
std::vector<Table::Column> threadColumns();
std::vector<Cell> threadCells(const Catalog& catalog, ThreadId thread);

/// The pid, the tid and one label, for the second thread of a row.
std::vector<Cell> otherThreadCells(const Catalog& catalog, ThreadId thread);

/// The first list with the second after it.
template <class T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace corelane
