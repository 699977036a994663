#pragma once

#include "ui/timeline/paint/shade_colors.h"
#include "ui/timeline/rows/row.h"

#include <span>

namespace corelane::ui {

/// The states of one thread.
std::unique_ptr<Row> makeThreadRow(ThreadId thread);

Legend threadLegend(const Trace& trace, const TimelineStyle& style,
                    std::span<const ThreadId> threads);

} // namespace corelane::ui
