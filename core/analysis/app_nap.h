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

/// The naps of one process, recorded by Activity Monitor or inferred from its priorities, and the
/// process-wide priority caps that look like them.
NapReport findNaps(const Trace& trace, ProcessId process);

/// The command that records both the scheduler and App Nap.
Advice howToRecordNaps();

} // namespace corelane
