#pragma once

#include "ui/timeline/row.h"
#include "ui/timeline/shade_colors.h"

namespace corelane::ui {

/// Draws a core's preemptions along the top of its lane.
void paintPreemptionMarks(RowCanvas& canvas, CoreId core);

/// The preempted thread, for a point on or beside a mark.
std::optional<Moment> preemptionAt(const Trace& trace, CoreId core, const RowPoint& point);

Legend preemptionLegend(const TimelineStyle& style);

} // namespace corelane::ui
