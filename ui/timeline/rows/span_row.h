#pragma once

#include "ui/timeline/rows/row.h"

namespace corelane::ui {

/// Calls, faults, signposts, hangs and other spans of one track.
std::unique_ptr<Row> makeSpanRow(const Trace& trace, TrackId track);

/// The rows of one track of a table.
std::unique_ptr<Row> makeSpanRow(const TableLanes& lanes, std::size_t track);

} // namespace corelane::ui
