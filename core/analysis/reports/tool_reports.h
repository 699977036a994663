#pragma once

#include "core/analysis/reports/reports.h"

/// The tables of what only other tools record.
namespace corelane {

/// Each task's wakeups and energy impact, and the machine's counters.
Report powerReport(const Trace& trace, const Selection& selection);

/// System calls that a tool only counted.
Table callTotalsTable(const Trace& trace, const Selection& selection);

Report launchesReport(const Trace& trace, const Selection& selection);

/// OpenTelemetry spans.
Report requestsReport(const Trace& trace, const Selection& selection);

Report callTotalsReport(const Trace& trace, const Selection& selection);

/// Whether the input has anything for each of these.
bool hasPower(const Trace& trace);
bool hasCallTotals(const Trace& trace);
bool hasLaunches(const Trace& trace);
bool hasRequests(const Trace& trace);

} // namespace corelane
