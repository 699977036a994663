#pragma once

#include "core/model/schedule/scheduling.h"

#include <optional>
#include <string>
#include <vector>

/// A small model of the macOS scheduler. It is told only what holds a process back, and when; the
/// flight from the fast cores, the queue and the recovery follow from its rules.
namespace corelane::demo {

/// Which stacks a thread's samples have. Render threads are the workers.
enum class Job { Render, EventLoop, Composite, Index, HoldLock, AwaitLock };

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

enum class Restraint {
    // These cap every thread of the process at priority 4.
    Nap,
    BackgroundPolicy,
    AdaptiveDaemon,
    // These are about its workers.
    BackgroundQos,
    UtilityQos,
    Lock,
    NoWork,
    // These withhold cores from all processes. Only heat leaves a record.
    Heat,
    HiddenLimit
};

struct Episode {
    Restraint restraint = Restraint::Nap;
    int pid = 0;
    TimeRange range;
    /// How many cores are withheld, the fastest first.
    std::size_t cores = 0;

    bool capsProcess() const { return restraint <= Restraint::AdaptiveDaemon; }
};

/// One thread waits for a lock that another holds. Threads are numbered as in the scenario.
struct HeldLock {
    std::size_t waiter = 0;
    std::size_t holder = 0;
    TimeRange range;
};

struct Scenario {
    /// A letter for each CPU number, or '-' where cores have no kinds.
    std::string cores;
    /// The first is the one that is recorded.
    std::vector<ProcessSpec> processes;
    std::vector<ThreadSpec> threads;
    Nanos duration{};
    std::vector<Episode> episodes;
    Nanos tick = 50us;
    std::optional<HeldLock> heldLock{};

    bool isSlow(std::size_t core) const;
    /// The CPU numbers, the fast ones first.
    std::vector<std::size_t> coresBySpeed() const;
};

/// A renderer with twelve workers on twelve cores, which naps from 2 s to 4.5 s of 6 s. Then its
/// main thread hangs behind a worker's lock.
Scenario appNapScenario();

/// Threads and cores are numbered as in the scenario.
struct Stint {
    std::size_t thread = 0;
    TimeRange range{};
    ThreadState state = ThreadState::Blocked;
    int priority = 0;
    /// The core that it runs on, lost, or was woken from.
    std::size_t core = 0;
    CauseKind cause = CauseKind::Unknown;
    /// For Forced: who took the core. For WokenByThread: the waker.
    std::size_t other = 0;
    int otherPriority = 0;
    /// For Blocked: the system call that it waits in, if one is recorded.
    enum class Call { None, MutexWait, AwaitWork } call = Call::None;
};

/// Every stint of every thread, in order of start. The same scenario always gives the same result.
std::vector<Stint> simulate(const Scenario& scenario);

} // namespace corelane::demo
