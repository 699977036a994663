#include "core/analysis/findings/survey.h"

#include "core/analysis/findings/detectors.h"

namespace corelane {

Survey::Survey(const Trace& trace)
    : platform(platformOf(trace)),
      speeds(trace),
      timesOf(trace.catalog.processes().size()),
      napHints(findNapHints(trace)) {
    for (const ProcessId process : trace.processes) {
        timesOf[process] = timesIn(trace, process, trace.scheduled);
        if (const Nanos cpu = timesOf[process].onCore(); cpu > 0ns) {
            cpuUsers.push_back({process, cpu, extentOfLanes(trace, process)});
        }
    }
    std::ranges::stable_sort(cpuUsers, std::greater<>(), &CpuUser::cpu);
}

} // namespace corelane
