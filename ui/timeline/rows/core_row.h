#pragma once

#include "ui/timeline/paint/shade_colors.h"
#include "ui/timeline/rows/row.h"

namespace corelane::ui {

/// Who ran on one core, and where threads were preempted.
std::unique_ptr<Row> makeCoreRow(CoreId core);

/// The work of all the cores of one kind, in one lane.
std::unique_ptr<Row> makeFoldedCoresRow(const Trace& trace, const CoreGroup& group);

Legend coreLegend(const ViewState& state, const TimelineStyle& style, const CoreGroup& group);

} // namespace corelane::ui
