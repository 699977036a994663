#pragma once

#include "core/analysis/reports/table.h"
#include "core/base/progress.h"

namespace corelane {

struct RowOrder {
    std::size_t column = 0;
    bool rising = false;
};

/// The rows in which each word of `filter` occurs in some column that has a title. Equal rows, and
/// all rows where there is no order, stay as they are in the table.
std::vector<const Table::Row*> arrangedRows(const Table& table, std::string_view filter,
                                            std::optional<RowOrder> order,
                                            const Progress& progress);

} // namespace corelane
