#pragma once

#include "core/model/trace.h"

namespace corelane {

struct PriorityStep {
    /// Ends when a thread last wanted a core at this priority; the next step may start later.
    TimeRange range;
    Priority priority = Priority::Unknown;
};

/// Running, or ready to. The recorded priority of any other thread may be long out of date.
constexpr bool wantsCore(ThreadState state) {
    return isOnCore(state) || isWaitingForCore(state);
}

/// The median priority of the process's threads that want a core, over time. Of two middle values
/// the higher counts. Empty when the recording has no priorities.
std::vector<PriorityStep> priorityTrack(const Trace& trace, ProcessId process);

} // namespace corelane
