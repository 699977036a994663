#pragma once

#include "ui/timeline/rows/row.h"

/// Bar charts of a figure that was read at intervals.
namespace corelane::ui {

/// The CPU use that Activity Monitor recorded of a process.
std::unique_ptr<Row> makeActivityRow(const Trace& trace, ProcessId process);

std::unique_ptr<Row> makeLoadRow(const Trace& trace);

std::unique_ptr<Row> makeCounterRow(const CounterSeries& series);

/// One of the rates that powermetrics gives for each task.
using TaskFigure = std::optional<double> TaskReading::*;

std::unique_ptr<Row> makeTaskRow(const Trace& trace, ProcessId process, TaskFigure figure,
                                 std::string_view unit);

} // namespace corelane::ui
