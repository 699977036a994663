#pragma once

#include "core/analysis/findings/finding.h"
#include "core/analysis/overview/platform.h"

namespace corelane {

/// Something that a detector reads.
enum class Need : std::uint8_t {
    /// Running, runnable and blocked.
    ThreadStates,
    Preemptions,
    Priorities,
    /// The cores that threads ran on, from the scheduler or from samples, and their kinds.
    CoreKinds,
    Calls,
    /// From the kernel or spindump.
    Policy,
    /// Policy, or Activity Monitor's column.
    NapRecord,
    ThermalStates,
    /// Thermal states, of which none is raised.
    NominalHeat,
    /// powermetrics' figures for each process.
    TaskCpu,
    TaskWakeups,
    Hangs,
    RunLoop,
    /// A spindump says who holds the lock that a thread waits for.
    LockHolders,
    WaitingStacks,
    Hitches,
    LaunchPhases,
    Footprints,
    Leaks,
    ResourceReport
};

/// How much of one need a trace meets.
struct Covered {
    Nanos length{};
    /// "thread states"
    std::string_view what{};
    /// Why the length is 0.
    std::string whyNone{};
    Advice howToRecord{};
    /// A sign of the cause that it shows by itself: "The thermal state was raised for 3 s".
    std::string suspicion{};
};

/// What a trace can tell of one process, or with none of the whole machine, in a range.
class Coverage {
public:
    Coverage(const Trace& trace, ProcessId process, TimeRange range);

    Covered of(Need need) const;

    /// Why `covered` falls short of `needed`, and how to get more.
    std::pair<std::string, Advice> explainShortage(const Covered& covered, Nanos needed) const;

private:
    Covered ofLanes(std::string_view what, bool recorded, std::string whyNone) const;
    Covered ofCalls() const;
    Covered ofCoreKinds() const;
    Covered ofPolicy(bool orMonitor) const;
    Covered ofHeat(bool onlyNominal) const;
    Covered ofTasks(bool withWakeups) const;
    Covered ofHangs() const;
    Covered ofSpecialRecord(Need need) const;
    std::string name() const { return trace_.catalog.labelOf(process_); }

    const Trace& trace_;
    ProcessId process_;
    TimeRange range_;
    /// The longest that the state of any of the process's threads is known.
    Nanos inLanes_{};
};

/// For the recording's platform. On a Mac it records App Nap too.
Advice howToRecordScheduler(const Trace& trace);

} // namespace corelane
