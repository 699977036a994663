#pragma once

#include "core/analysis/finding.h"
#include "core/model/trace.h"

namespace corelane {

/// The command that records both the scheduler and App Nap.
Advice howToRecordNaps();

/// Whether the kernel or Activity Monitor said of the process if it napped.
bool recordsNaps(const Trace& trace, ProcessId process);

/// Why the priorities cannot be trusted to show a nap. Empty when they can.
std::string whyPrioritiesHideNaps(const Trace& trace);

/// What it means that no nap was found for the process, or with none for any.
std::string describeLackOfNaps(const Trace& trace, ProcessId process);

/// The kinds of finding, other than App Nap, that the recording could not show.
std::vector<NotChecked> blindSpots(const Trace& trace);

/// For reading: those that one recording would settle become one.
std::vector<NotChecked> groupedByAdvice(const std::vector<NotChecked>& gaps);

} // namespace corelane
