#pragma once

#include "core/analysis/overview/core_speeds.h"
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
};

} // namespace corelane
