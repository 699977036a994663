#pragma once

#include "core/analysis/reports/table.h"
#include "core/query/table_grid.h"
#include "core/query/table_set.h"

/// Any table as rows to show: selected, filtered, sorted or grouped, each with its place on the
/// timeline. The trace must outlive what these return.
namespace corelane {

RowSource rowSourceOf(const Trace& trace, std::shared_ptr<const TableGrid> grid,
                      std::shared_ptr<const RowList> rows);

/// Filters and sorts the rows of a report.
RowSource arrangedRows(std::shared_ptr<const Table> table, std::string_view filter,
                       std::optional<RowOrder> order, const Progress& progress);

/// One row for each distinct cell of the column `by`, most rows first: their count, and the sum,
/// median and 95th percentile of the column `of`, by nearest rank.
Table groupedRows(const Trace& trace, const TableGrid& grid, const RowList& rows, std::size_t by,
                  std::optional<std::size_t> of, const Progress& progress);

/// Whether it makes sense to add the column's cells up.
bool canBeAdded(const TableGrid::Field& field);

/// The tables that were read, and whose rows the trace lacks, as in a saved file of format 1.
std::vector<std::string> tablesWithoutRows(const Trace& trace);

} // namespace corelane
