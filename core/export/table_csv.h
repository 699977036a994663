#pragma once

#include "core/analysis/reports/table.h"
#include "core/base/progress.h"

#include <functional>
#include <ostream>

namespace corelane {

/// Rows that are made only when asked for, on any thread.
struct RowSource {
    std::vector<Table::Column> columns;
    std::size_t rows = 0;
    std::function<Table::Row(std::size_t)> row;
};

/// With the keys and units that the table has in JSON: nanoseconds, and shares from 0 to 1.
void writeTableCsv(std::ostream& out, const RowSource& source, const Progress& progress);

} // namespace corelane
