#pragma once

#include "core/analysis/timeline/inspection.h"

#include <variant>

namespace corelane {

/// A number of things. A plain integer is an id or a code, and is written without separators.
struct Count {
    std::uint64_t value = 0;
};

/// From the start of the recording. Plain Nanos are a length.
struct Instant {
    Nanos value{};
};

/// From 0 to 1.
struct Share {
    double value = 0;
    /// Shown to a tenth of a per cent, as profilers do.
    bool isFine = false;
};

/// The first alternative stands for what was not recorded.
using Cell =
    std::variant<std::monostate, std::string, std::int64_t, Count, Nanos, Instant, Share, double>;

/// Not recorded when empty.
Cell textOrNothing(std::string_view text);

/// Not recorded unless `known`.
Cell cellIf(bool known, const Cell& value);

template <class T>
Cell orNothing(const std::optional<T>& value) {
    return cellIf(value.has_value(), value.value_or(T()));
}

/// A length of time where the unit is nanoseconds, and otherwise a count.
Cell weightCell(std::uint64_t weight, WeightUnit unit);

/// As the window and the terminal show it. Empty for what was not recorded.
std::string formatCell(const Cell& cell);

/// Whether it is aligned to the right.
bool isNumber(const Cell& cell);

/// The order of one column. What was not recorded comes first.
bool isLess(const Cell& a, const Cell& b);

/// Where a row is on the timeline. Any member may be empty.
struct Place {
    ProcessId process{};
    ThreadId thread{};
    std::optional<Moment> moment{};
    TimeRange range{};
};

/// Figures for the command line and the window alike.
struct Table {
    struct Column {
        /// In JSON. Scripts rely on it.
        std::string key;
        /// Empty for a column that only JSON has.
        std::string title;
    };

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

    /// Largest first. Equal rows keep their order.
    void sortBy(std::string_view columnKey);
    /// The same, with equal rows in the order of their cells: that of ids varies from load to load.
    void rankBy(std::string_view columnKey);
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
