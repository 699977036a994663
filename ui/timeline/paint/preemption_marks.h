#pragma once

#include "ui/timeline/paint/shade_colors.h"
#include "ui/timeline/rows/row.h"

namespace corelane::ui {

/// Draws a core's preemptions along the top of its lane.
void paintPreemptionMarks(RowCanvas& canvas, CoreId core);

/// The preempted thread, for a point on or beside a mark.
std::optional<Moment> preemptionAt(const Trace& trace, CoreId core, const RowPoint& point);

Legend preemptionLegend(const TimelineStyle& style);

} // namespace corelane::ui
