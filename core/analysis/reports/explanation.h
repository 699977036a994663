#pragma once

#include "core/analysis/reports/table.h"
#include "core/analysis/tables/computed_table.h"
#include "core/analysis/threads/critical_path.h"

namespace corelane {

/// What held the selected thread up in the selected range: ranked, and then in time order.
Report explainReport(const Trace& trace, const Selection& selection);

/// The pieces as a table with one lane.
ModelTable tableOfPath(const Trace& trace, const CriticalPath& path);

} // namespace corelane
