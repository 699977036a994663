#pragma once

#include "ui/timeline/row.h"

/// The rows under the ruler, which say what held the process back.
namespace corelane::ui {

std::unique_ptr<Row> makeNapRow();
std::unique_ptr<Row> makePriorityRow();
std::unique_ptr<Row> makeThermalRow();

/// The findings of the process in view, or of all when none is. The shortest come last, on top.
std::vector<const Finding*> findingsInView(const ViewState& state);

QColor colorOf(const Finding& finding);

} // namespace corelane::ui
