#pragma once

#include "ui/timeline/row.h"

/// The rows under the ruler, which say what held the process back.
namespace corelane::ui {

std::unique_ptr<Row> makeNapRow();
std::unique_ptr<Row> makePriorityRow();
std::unique_ptr<Row> makeThermalRow();

/// The findings of the process in view, or of all when none is.
std::vector<const Finding*> findingsInView(const ViewState& state);

} // namespace corelane::ui
