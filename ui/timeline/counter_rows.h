#pragma once

#include "ui/timeline/row.h"

/// Bar charts of a figure that was read at intervals.
namespace corelane::ui {

/// The CPU use that Activity Monitor recorded of a process.
std::unique_ptr<Row> makeActivityRow(const Trace& trace, ProcessId process);

std::unique_ptr<Row> makeLoadRow(const Trace& trace);

} // namespace corelane::ui
