#pragma once

#include "core/analysis/overview/core_speeds.h"
#include "core/analysis/overview/frames.h"
#include "core/analysis/overview/platform.h"

#include <set>

namespace corelane {

/// What the detectors need of the whole trace, gathered once, so that examining a process reads
/// only that process's rows.
struct Survey {
    explicit Survey(const Trace& trace);

    Platform platform;
    CoreSpeeds speeds;
    /// Over all the time that lanes cover.
    IdVector<ProcessId, ThreadTimes> timesOf;

    struct CpuUser {
        ProcessId process;
        Nanos cpu{};
        TimeRange seen;
    };
    /// The processes that ran, most CPU time first.
    std::vector<CpuUser> cpuUsers;

    /// The moments at which a stack suggests that a process's nap state changed.
    std::map<ProcessId, std::set<Nanos>> napHints;

    /// The target, or else the only process there is, or the only one in a table of hangs. In the
    /// lists below it also has what names no process.
    ProcessId recorded;
    std::map<ProcessId, std::vector<Hitch>> hitches;
    /// Rows of kReportedEvents, and of kProcessStates.
    std::map<ProcessId, std::vector<RowRef>> reportedEvents;
    std::map<ProcessId, std::vector<RowRef>> processStates;
    /// Empty where Instruments looked for hangs itself.
    std::map<ProcessId, std::vector<BusyTurn>> turns;
};

/// Empty for a process that has none.
template <class T>
std::span<const T> itemsOf(const std::map<ProcessId, std::vector<T>>& lists, ProcessId process) {
    const auto found = lists.find(process);
    return found == lists.end() ? std::span<const T>() : found->second;
}

} // namespace corelane
