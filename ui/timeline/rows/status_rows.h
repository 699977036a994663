#pragma once

#include "ui/timeline/rows/row.h"

/// The rows under the ruler, which say what held the process back. Each is null when it has nothing
/// to say.
namespace corelane::ui {

/// Findings that overlap stand one under the other.
std::unique_ptr<Row> makeFindingsRow(const ViewState& state);
std::unique_ptr<Row> makePriorityRow(const ViewState& state);
std::unique_ptr<Row> makeThermalRow(const Trace& trace);

/// The findings of the process in view, or of all when none is. The longest come first.
std::vector<const Finding*> findingsInView(const ViewState& state);

QColor colorOf(const Finding& finding);

} // namespace corelane::ui
