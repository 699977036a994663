#pragma once

#include "core/analysis/finding.h"
#include "core/model/trace.h"

namespace corelane {

struct NapReport {
    /// In time order.
    std::vector<Finding> findings;
    /// Falls in priority that the recording cannot explain either way.
    std::vector<NotChecked> doubts;
};

/// The naps of one process, recorded or inferred from its priorities, and the other limits on its
/// priority that look like them.
NapReport findNaps(const Trace& trace, ProcessId process);

/// Whether the kernel or Activity Monitor said of the process if it napped.
bool recordsNaps(const Trace& trace, ProcessId process);

/// Why the priorities cannot be trusted to show a nap. Empty when they can.
std::string whyPrioritiesHideNaps(const Trace& trace);

/// What it means that no nap was found for the process, or with none for any.
std::string describeLackOfNaps(const Trace& trace, ProcessId process);

/// The command that records both the scheduler and App Nap.
Advice howToRecordNaps();

} // namespace corelane
