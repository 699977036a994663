#include "core/analysis/linux_advice.h"

#include "core/record/commands.h"

namespace corelane {
namespace {

constexpr std::array<std::string_view, 6> kOnlyOnLinux{"perf-script", "strace",   "strace-summary",
                                                       "syscount",    "bpftrace", "bcc"};
constexpr std::array<std::string_view, 3> kOnAnySystem{"folded", "otlp", "execsnoop"};

} // namespace

bool isOfLinux(const Trace& trace) {
    const auto isLinuxTool = [](const TableInfo& table) {
        return std::ranges::count(kOnlyOnLinux, table.name) > 0;
    };
    const auto fitsLinux = [&](const TableInfo& table) {
        return isLinuxTool(table) || std::ranges::count(kOnAnySystem, table.name) > 0;
    };
    return std::ranges::any_of(trace.tables, isLinuxTool) &&
           std::ranges::all_of(trace.tables, fitsLinux);
}

Advice howToRecordLinuxScheduler() {
    return {"Record the scheduler and the system calls with perf, while the program is slow.",
            record::perfSchedulerCommand()};
}

std::string adviceFor(const Trace& trace, std::string_view onMac, std::string_view onLinux) {
    return std::string(isOfLinux(trace) ? onLinux : onMac);
}

std::string explainNoThreadStates(const Trace& trace) {
    return "The input has no thread states. " +
           adviceFor(trace,
                     "The System Trace template records them, and so does ktrace with S0x0140.",
                     "`perf sched record` records them.");
}

} // namespace corelane
