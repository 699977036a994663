#pragma once

#include "ui/timeline/rows/row.h"

/// Bar charts of a figure that was read at intervals.
namespace corelane::ui {

/// The CPU use that Activity Monitor recorded of a process.
std::unique_ptr<Row> makeActivityRow(const ViewState& state, ProcessId process);

/// One of a table's counters.
std::unique_ptr<Row> makeCounterRow(const TableLanes& lanes, std::size_t counter);

/// One of the columns of kPowerTasks.
std::unique_ptr<Row> makeTaskRow(const Trace& trace, ProcessId process, ColumnId figure,
                                 std::string_view unit);

} // namespace corelane::ui
