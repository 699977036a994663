#pragma once

#include "ui/timeline/rows/row.h"

/// The rows under the ruler, which say what held the process back.
namespace corelane::ui {

/// Findings that overlap stand one under the other. Without any, the row speaks of App Nap, and
/// is null for a system that has none.
std::unique_ptr<Row> makeFindingsRow(const ViewState& state);
std::unique_ptr<Row> makePriorityRow();
std::unique_ptr<Row> makeThermalRow();

/// The findings of the process in view, or of all when none is. The longest come first.
std::vector<const Finding*> findingsInView(const ViewState& state);

QColor colorOf(const Finding& finding);

} // namespace corelane::ui
