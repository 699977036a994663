#pragma once

#include "ui/timeline/row.h"

namespace corelane::ui {

/// Who ran on one core, and where threads were preempted.
std::unique_ptr<Row> makeCoreRow(CoreId core);

std::vector<LegendEntry> coreLegend(const ViewState& state, CoreTier tier);

} // namespace corelane::ui
