#pragma once

#include "ui/timeline/row.h"
#include "ui/timeline/shade_colors.h"

namespace corelane::ui {

/// Who ran on one core, and where threads were preempted.
std::unique_ptr<Row> makeCoreRow(CoreId core);

Legend coreLegend(const ViewState& state, const TimelineStyle& style, const CoreGroup& group);

} // namespace corelane::ui
