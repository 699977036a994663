#include "core/demo/simulation.h"

#include <fmt/format.h>

#include <numeric>
#include <random>
#include <span>

namespace corelane::demo {
namespace {

constexpr Nanos kQuantum = 10ms;
/// A thread moves up to a fast core that has been idle for this long.
constexpr Nanos kIdleBeforeMove = 1ms;
constexpr int kThrottledPriority = 4;

class Scheduler {
public:
    explicit Scheduler(const Scenario& scenario)
        : scenario_(scenario), bySpeed_(scenario.coresBySpeed()) {
        for (std::size_t core = 0; core < scenario.cores.size(); ++core) {
            cores_.push_back({.isSlow = scenario.isSlow(core)});
            hasSlowCores_ = hasSlowCores_ || cores_.back().isSlow;
        }
        for (std::size_t i = 0; i < scenario.threads.size(); ++i) {
            const ThreadSpec& spec = scenario.threads[i];
            threads_.push_back({.stint = {.thread = i}, .remaining = vary(spec.sleep)});
        }
        applyEpisodes();
        for (Thread& thread : threads_) {
            thread.stint.priority = thread.priority;
        }
    }

    std::vector<Stint> run() {
        for (; now_ < scenario_.duration; now_ += scenario_.tick) {
            applyEpisodes();
            if (scenario_.heldLock) {
                applyHeldLock(*scenario_.heldLock);
            }
            for (Thread& thread : threads_) {
                advance(thread);
            }
            balanceOne();
            dispatch();
        }
        for (Thread& thread : threads_) {
            enter(thread, ThreadState::Terminated);
        }
        std::ranges::stable_sort(stints_, {}, [](const Stint& stint) { return stint.range.start; });
        return std::move(stints_);
    }

private:
    struct Thread {
        Stint stint;
        /// Of its work or its sleep.
        Nanos remaining{};
        Nanos quantumEnd{};
        int priority = 0;
        bool keepsToSlowCores = false;
        Stint::Call stoppedIn = Stint::Call::None;
    };

    struct Core {
        Thread* holder = nullptr;
        Nanos idleSince{};
        bool isSlow = false;
        bool isWithheld = false;
    };

    /// From half to one and a half times as long. The standard fixes this generator's output.
    Nanos vary(Nanos usual) {
        constexpr int kSteps = 1000;
        return usual / 2 + usual * static_cast<int>(random_() % kSteps) / kSteps;
    }

    const ThreadSpec& specOf(const Thread& thread) const {
        return scenario_.threads[thread.stint.thread];
    }

    void applyEpisodes() {
        for (Thread& thread : threads_) {
            thread.priority = specOf(thread).priority;
            thread.keepsToSlowCores = thread.priority <= kThrottledPriority;
            thread.stoppedIn = Stint::Call::None;
        }
        for (Core& core : cores_) {
            core.isWithheld = false;
        }
        for (const Episode& episode : scenario_.episodes) {
            if (!episode.range.contains(now_)) {
                continue;
            }
            for (const std::size_t core : std::span(bySpeed_).first(episode.cores)) {
                cores_[core].isWithheld = true;
            }
            for (Thread& thread : threads_) {
                if (specOf(thread).pid == episode.pid &&
                    (episode.capsProcess() || specOf(thread).job == Job::Render)) {
                    restrain(thread, episode.restraint);
                }
            }
        }
    }

    /// The holder lets go when its time is up and it is on a core.
    void applyHeldLock(const HeldLock& lock) {
        Thread& waiter = threads_[lock.waiter];
        const Stint& holder = threads_[lock.holder].stint;
        const bool isWaiting = waiter.stint.call == Stint::Call::MutexWait;
        if (lock.range.contains(now_) || (isWaiting && holder.state != ThreadState::Running)) {
            waiter.stoppedIn = Stint::Call::MutexWait;
        } else if (isWaiting) {
            waiter.remaining = vary(specOf(waiter).work);
            enter(waiter, ThreadState::Runnable, CauseKind::WokenByThread);
            waiter.stint.other = lock.holder;
            waiter.stint.core = holder.core;
        }
    }

    static void restrain(Thread& thread, Restraint restraint) {
        if (restraint <= Restraint::UtilityQos) {
            thread.priority = restraint == Restraint::UtilityQos ? numberOf(kUtilityPriority)
                                                                 : kThrottledPriority;
            thread.keepsToSlowCores = true;
        } else if (restraint <= Restraint::NoWork) {
            thread.stoppedIn =
                restraint == Restraint::Lock ? Stint::Call::MutexWait : Stint::Call::AwaitWork;
        }
    }

    bool mayRunOn(const Thread& thread, std::size_t core) const {
        return !cores_[core].isWithheld &&
               (cores_[core].isSlow || !thread.keepsToSlowCores || !hasSlowCores_);
    }

    void enter(Thread& thread, ThreadState state, CauseKind cause = CauseKind::Unknown) {
        Stint& stint = thread.stint;
        if (stint.state == ThreadState::Running) {
            cores_[stint.core].holder = nullptr;
            cores_[stint.core].idleSince = now_;
        }
        stint.range.end = now_;
        if (!stint.range.empty()) {
            stints_.push_back(stint);
        }
        stint = {stint.thread, {now_, now_}, state, thread.priority, stint.core, cause};
    }

    void runOn(Thread& thread, std::size_t core) {
        enter(thread, ThreadState::Running);
        thread.stint.core = core;
        thread.quantumEnd = now_ + kQuantum;
        cores_[core].holder = &thread;
    }

    void advance(Thread& thread) {
        const Stint& stint = thread.stint;
        const bool isStopped = thread.stoppedIn != Stint::Call::None;
        if (stint.state == ThreadState::Blocked) {
            thread.remaining -= scenario_.tick;
            const bool isHeld =
                isStopped && (stint.call != Stint::Call::None || stint.range.start == 0ns);
            if (thread.remaining <= 0ns && !isHeld) {
                thread.remaining = vary(specOf(thread).work);
                enter(thread, ThreadState::Runnable, CauseKind::WokenByTimer);
            }
        } else if (stint.state == ThreadState::Running) {
            thread.remaining -= cores_[stint.core].isSlow ? scenario_.tick / 2 : scenario_.tick;
            if (thread.remaining <= 0ns || isStopped) {
                thread.remaining = isStopped ? 0ns : vary(specOf(thread).sleep);
                enter(thread, ThreadState::Blocked);
                thread.stint.call = thread.stoppedIn;
            } else if (stint.priority != thread.priority && mayRunOn(thread, stint.core)) {
                runOn(thread, stint.core);
            }
        }
    }

    /// A thread may not stay where it is not allowed, and moves up when a fast core is to be had.
    void balanceOne() {
        const bool fastIsFree = std::ranges::any_of(cores_, [this](const Core& core) {
            return core.holder == nullptr && !core.isSlow && !core.isWithheld &&
                   now_ - core.idleSince >= kIdleBeforeMove;
        });
        for (const Core& core : cores_) {
            Thread* thread = core.holder;
            if (thread != nullptr && (!mayRunOn(*thread, thread->stint.core) ||
                                      (fastIsFree && core.isSlow && !thread->keepsToSlowCores))) {
                enter(*thread, ThreadState::Preempted, CauseKind::Balanced);
                return;
            }
        }
    }

    /// The fastest free core; or else the slowest that runs something less deserving.
    std::optional<std::size_t> coreFor(const Thread& thread) const {
        for (const std::size_t core : bySpeed_) {
            if (cores_[core].holder == nullptr && mayRunOn(thread, core)) {
                return core;
            }
        }
        for (auto core = bySpeed_.rbegin(); core != bySpeed_.rend(); ++core) {
            const Thread* holder = mayRunOn(thread, *core) ? cores_[*core].holder : nullptr;
            if (holder == nullptr) {
                continue;
            }
            const bool turnUsedUp = holder->priority == thread.priority &&
                                    now_ >= holder->quantumEnd &&
                                    now_ - thread.stint.range.start >= kQuantum;
            if (holder->priority < thread.priority || turnUsedUp) {
                return *core;
            }
        }
        return std::nullopt;
    }

    void dispatch() {
        std::vector<Thread*> queue;
        for (Thread& thread : threads_) {
            if (isWaitingForCore(thread.stint.state) && thread.stint.range.start < now_) {
                queue.push_back(&thread);
            }
        }
        std::ranges::stable_sort(queue, {}, [](const Thread* thread) {
            return std::pair(-thread->priority, thread->stint.range.start);
        });
        for (Thread* thread : queue) {
            const std::optional<std::size_t> core = coreFor(*thread);
            if (!core) {
                continue;
            }
            if (Thread* holder = cores_[*core].holder) {
                enter(*holder, ThreadState::Preempted, CauseKind::Forced);
                holder->stint.other = thread->stint.thread;
                holder->stint.otherPriority = thread->priority;
            }
            runOn(*thread, *core);
        }
    }

    const Scenario& scenario_;
    std::vector<std::size_t> bySpeed_;
    std::vector<Core> cores_;
    bool hasSlowCores_ = false;
    std::vector<Thread> threads_;
    std::vector<Stint> stints_;
    std::minstd_rand random_;
    Nanos now_{};
};

} // namespace

bool Scenario::isSlow(std::size_t core) const {
    const auto has = [this](char kind) {
        return cores.find(kind) != std::string::npos;
    };
    return cores[core] == 'E' || (cores[core] == 'P' && has('S') && !has('E'));
}

std::vector<std::size_t> Scenario::coresBySpeed() const {
    std::vector<std::size_t> order(cores.size());
    std::iota(order.rbegin(), order.rend(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [this](std::size_t core) { return !isSlow(core); });
    return order;
}

Scenario appNapScenario() {
    constexpr int kRenderer = 7412;
    constexpr int kWindowServer = 402;
    constexpr int kIndexer = 655;
    constexpr int kWorkers = 12;

    Scenario scenario{
        .cores = "EEEEPPPPPPPP",
        .processes = {{kRenderer, "Renderer"}, {kWindowServer, "WindowServer"}, {kIndexer, "mds"}},
        .threads = {{"Main Thread", kRenderer, Job::EventLoop, 47, 300us, 50ms},
                    {"Main Thread", kWindowServer, Job::Composite, 79, 300us, 60ms},
                    {"indexer", kIndexer, Job::Index, 37, 400us, 300ms}},
        .duration = 6s,
        .episodes = {{Restraint::Nap, kRenderer, {2s, 4500ms}}}};
    for (int i = 0; i < kWorkers; ++i) {
        scenario.threads.push_back(
            {fmt::format("render-{}", i), kRenderer, Job::Render, 31, 900ms, 200us});
    }
    scenario.heldLock = {0, scenario.threads.size() - 1, {5s, 5400ms}};
    return scenario;
}

std::vector<Stint> simulate(const Scenario& scenario) {
    return Scheduler(scenario).run();
}

} // namespace corelane::demo
