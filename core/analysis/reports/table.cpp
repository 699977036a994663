#include "core/analysis/reports/table.h"

namespace corelane {

const Cell& Table::cellOf(const Row& row, std::string_view columnKey) const {
    return row.cells.at(static_cast<std::size_t>(
        std::ranges::find(columns, columnKey, &Column::key) - columns.begin()));
}

void Table::sortBy(std::string_view columnKey) {
    const auto column = static_cast<std::size_t>(
        std::ranges::find(columns, columnKey, &Column::key) - columns.begin());
    std::ranges::stable_sort(rows, [column](const Row& a, const Row& b) {
        return isLess(b.cells.at(column), a.cells.at(column));
    });
}

void Table::rankBy(std::string_view columnKey) {
    std::ranges::sort(rows, [](const Row& a, const Row& b) {
        return std::ranges::lexicographical_compare(a.cells, b.cells, isLess);
    });
    sortBy(columnKey);
}

std::vector<Table::Column> processColumns() {
    return {{"pid", "pid"}, {"process", "Process"}};
}

std::vector<Cell> processCells(const Catalog& catalog, ProcessId process) {
    if (!process) {
        return {Cell(), Cell()};
    }
    return {numberOf(catalog[process].pid), textOrNothing(catalog.strings[catalog[process].name])};
}

std::vector<Table::Column> threadColumns() {
    return joined(processColumns(), {{"tid", ""}, {"thread", "Thread"}});
}

std::vector<Cell> threadCells(const Catalog& catalog, ThreadId thread) {
    if (!thread) {
        return std::vector<Cell>(threadColumns().size());
    }
    return joined(processCells(catalog, catalog[thread].process),
                  {Count{numberOf(catalog[thread].tid)}, catalog.nameOf(thread)});
}

std::vector<Cell> otherThreadCells(const Catalog& catalog, ThreadId thread) {
    if (!thread) {
        return {Cell(), Cell(), Cell()};
    }
    return {processCells(catalog, catalog[thread].process).front(),
            Count{numberOf(catalog[thread].tid)}, catalog.labelOf(thread)};
}

} // namespace corelane
