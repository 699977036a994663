#pragma once

#include "ui/timeline/rows/row.h"

namespace corelane::ui {

/// Calls, faults, signposts, hangs and other spans of one track.
std::unique_ptr<Row> makeSpanRow(const Trace& trace, TrackId track);

} // namespace corelane::ui
