#include "core/analysis/reports/table_order.h"

#include "core/base/text.h"

namespace corelane {
namespace {

bool hasWord(const Table& table, const Table::Row& row, std::string_view word) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (!table.columns[column].title.empty() &&
            containsIgnoringCase(formatCell(row.cells[column]), word)) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<const Table::Row*> arrangedRows(const Table& table, std::string_view filter,
                                            std::optional<RowOrder> order,
                                            const Progress& progress) {
    const std::vector<std::string_view> words = splitWords(filter);
    std::vector<const Table::Row*> rows;
    for (const Table::Row& row : table.rows) {
        progress.throwIfCancelled();
        if (std::ranges::all_of(words,
                                [&](std::string_view word) { return hasWord(table, row, word); })) {
            rows.push_back(&row);
        }
    }
    if (order && order->column < table.columns.size()) {
        std::ranges::stable_sort(rows, [by = *order](const Table::Row* a, const Table::Row* b) {
            return isLess((by.rising ? a : b)->cells[by.column],
                          (by.rising ? b : a)->cells[by.column]);
        });
    }
    return rows;
}

} // namespace corelane
