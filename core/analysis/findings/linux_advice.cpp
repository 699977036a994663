#include "core/analysis/findings/linux_advice.h"

#include "core/analysis/overview/platform.h"

namespace corelane {

std::string adviceFor(const Trace& trace, std::string_view onMac, std::string_view onLinux) {
    return std::string(platformOf(trace) == Platform::Linux ? onLinux : onMac);
}

std::string explainNoThreadStates(const Trace& trace) {
    return "The input has no thread states. " +
           adviceFor(trace,
                     "The System Trace template records them, and so does ktrace with S0x0140.",
                     "`perf sched record` records them.");
}

} // namespace corelane
