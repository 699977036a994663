#pragma once

#include "ui/timeline/row.h"

namespace corelane::ui {

/// Draws a core's preemptions along the top of its lane.
void paintPreemptionMarks(const RowCanvas& canvas, CoreId core);

/// The preempted thread, for a point on or beside a mark.
std::optional<Moment> preemptionAt(const Trace& trace, CoreId core, const RowPoint& point);

std::vector<LegendEntry> preemptionLegend();

} // namespace corelane::ui
