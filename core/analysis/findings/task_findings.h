#pragma once

#include "core/analysis/findings/detectors.h"
#include "core/analysis/selection.h"

namespace corelane {

/// Wakeups, heat and hints of App Nap, from what powermetrics says of the process. It leaves alone
/// what the scheduler's record has shown already, so call it after the other detectors.
void findInTaskReadings(Case& subject);

/// Whether powermetrics watched the tasks for long enough to show sustained wakeups.
bool taskReadingsShowWakeups(const Trace& trace);

/// The processes that powermetrics saw at the slowest timer tier, as App Nap sets it.
std::vector<ProcessId> processesWithSlowedTimers(const Trace& trace, const SelectionFilter& filter);

} // namespace corelane
