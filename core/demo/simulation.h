#pragma once

#include "core/model/scheduling.h"

#include <optional>
#include <string>
#include <vector>

/// A small model of the macOS scheduler. It is told only when the nap caps the app's priorities;
/// the flight from the P cores, the queue and the recovery follow from its rules.
namespace corelane::demo {

/// Which stacks a thread's samples have.
enum class Job { Render, EventLoop, Composite, Index };

struct ThreadSpec {
    std::string name;
    int pid = 0;
    Job job = Job::Render;
    int priority = 0;
    /// It works for about this long, then sleeps for about that long.
    Nanos work{};
    Nanos sleep{};
};

struct ProcessSpec {
    int pid = 0;
    std::string name;
};

struct Scenario {
    /// E cores have the lowest numbers.
    int efficiencyCores = 0;
    int performanceCores = 0;
    std::vector<ProcessSpec> processes;
    std::vector<ThreadSpec> threads;
    Nanos duration{};
    int nappingPid = 0;
    TimeRange nap;
};

/// A renderer with twelve workers on twelve cores, which naps from 2 s to 4.5 s of 6 s.
Scenario appNapScenario();

/// Threads and cores are numbered as in the scenario.
struct Stint {
    std::size_t thread = 0;
    TimeRange range{};
    ThreadState state = ThreadState::Blocked;
    int priority = 0;
    /// The core that it runs on, lost, or was woken from.
    int core = 0;
    CauseKind cause = CauseKind::Unknown;
    /// For Forced: who took the core.
    std::size_t other = 0;
    int otherPriority = 0;
};

/// Every stint of every thread, in order of start. The same scenario always gives the same result.
std::vector<Stint> simulate(const Scenario& scenario);

} // namespace corelane::demo
