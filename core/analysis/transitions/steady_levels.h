#pragma once

#include "core/analysis/overview/core_speeds.h"
#include "core/model/trace.h"

namespace corelane {

/// The time in which a process's work changes over from one level to another, and stays there.
/// Priorities and cores change thousands of times a second, so only a level that holds counts.
struct LevelChange {
    Nanos time{};
    /// The stretches in which the two levels held.
    TimeRange before;
    TimeRange after;
    /// Whether it went to a higher priority, or to faster cores.
    bool rises = false;
};

struct SteadyLevels {
    /// Between the bands of priority, among the threads that want a core.
    std::vector<LevelChange> priority;
    /// Between mostly the fast cores, and nearly only the slowest kind.
    std::vector<LevelChange> coreKind;
    /// Where its threads were mostly above the priorities that a nap, a clamp or background policy
    /// allows.
    std::vector<TimeRange> unrestricted;
};

SteadyLevels steadyLevelsOf(const Trace& trace, ProcessId process, const CoreSpeeds& speeds);

/// The priority at which the process's threads wanted a core for the longest. May be unknown.
Priority usualPriority(const Trace& trace, ProcessId process, TimeRange range);

} // namespace corelane
