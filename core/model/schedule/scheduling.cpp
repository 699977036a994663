#include "core/model/schedule/scheduling.h"

#include <array>

namespace corelane {

std::string_view nameOf(ThreadState state) {
    constexpr std::array<std::string_view, kThreadStateCount> kNames{
        "Running", "Runnable",   "Preempted", "Interrupted", "Blocked",
        "Idle",    "Terminated", "Unknown",   "Throttled"};
    return kNames[indexOf(state)];
}

std::string_view nameOf(LaneSource source) {
    constexpr std::array kNames{"none",           "cpu-state",      "thread-state",
                                "context-switch", "cpu-narrative",  "thread-narrative",
                                "kdebug",         "kperf-switches", "samples",
                                "perf-sched"};
    return kNames[indexOf(source)];
}

} // namespace corelane
