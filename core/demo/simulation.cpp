#include "core/demo/simulation.h"

#include <fmt/format.h>

#include <random>

namespace corelane::demo {
namespace {

constexpr Nanos kTick = 50us;
constexpr Nanos kQuantum = 10ms;
constexpr int kThrottledPriority = 4;

class Scheduler {
public:
    explicit Scheduler(const Scenario& scenario)
        : scenario_(scenario),
          cores_(static_cast<std::size_t>(scenario.efficiencyCores + scenario.performanceCores)) {
        for (std::size_t i = 0; i < scenario.threads.size(); ++i) {
            const ThreadSpec& spec = scenario.threads[i];
            threads_.push_back(
                {.stint = {.thread = i, .priority = spec.priority}, .remaining = vary(spec.sleep)});
        }
    }

    std::vector<Stint> run() {
        for (; now_ < scenario_.duration; now_ += kTick) {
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
    };

    /// From half to one and a half times as long. The standard fixes this generator's output.
    Nanos vary(Nanos usual) {
        constexpr int kSteps = 1000;
        return usual / 2 + usual * static_cast<int>(random_() % kSteps) / kSteps;
    }

    const ThreadSpec& specOf(const Thread& thread) const {
        return scenario_.threads[thread.stint.thread];
    }

    int priorityOf(const Thread& thread) const {
        const bool napping =
            specOf(thread).pid == scenario_.nappingPid && scenario_.nap.contains(now_);
        return napping ? kThrottledPriority : specOf(thread).priority;
    }

    bool isPerformance(int core) const { return core >= scenario_.efficiencyCores; }

    bool mayRunOn(const Thread& thread, int core) const {
        return !isPerformance(core) || priorityOf(thread) > kThrottledPriority;
    }

    Thread*& holderOf(int core) { return cores_[static_cast<std::size_t>(core)]; }

    void enter(Thread& thread, ThreadState state, CauseKind cause = CauseKind::Unknown) {
        Stint& stint = thread.stint;
        if (stint.state == ThreadState::Running) {
            holderOf(stint.core) = nullptr;
        }
        stint.range.end = now_;
        if (!stint.range.empty()) {
            stints_.push_back(stint);
        }
        stint = {stint.thread, {now_, now_}, state, priorityOf(thread), stint.core, cause};
    }

    void runOn(Thread& thread, int core) {
        enter(thread, ThreadState::Running);
        thread.stint.core = core;
        thread.quantumEnd = now_ + kQuantum;
        holderOf(core) = &thread;
    }

    void advance(Thread& thread) {
        const Stint& stint = thread.stint;
        if (stint.state == ThreadState::Blocked) {
            thread.remaining -= kTick;
            if (thread.remaining <= 0ns) {
                thread.remaining = vary(specOf(thread).work);
                enter(thread, ThreadState::Runnable, CauseKind::WokenByTimer);
            }
        } else if (stint.state == ThreadState::Running) {
            thread.remaining -= isPerformance(stint.core) ? kTick : kTick / 2;
            if (thread.remaining <= 0ns) {
                thread.remaining = vary(specOf(thread).sleep);
                enter(thread, ThreadState::Blocked);
            } else if (stint.priority != priorityOf(thread) && mayRunOn(thread, stint.core)) {
                runOn(thread, stint.core);
            }
        }
    }

    /// A background thread may not stay on a P core.
    void balanceOne() {
        for (Thread* thread : cores_) {
            if (thread != nullptr && !mayRunOn(*thread, thread->stint.core)) {
                enter(*thread, ThreadState::Preempted, CauseKind::Balanced);
                return;
            }
        }
    }

    /// The fastest free core; or else the slowest that runs something less deserving.
    std::optional<int> coreFor(const Thread& thread) {
        const int coreCount = static_cast<int>(cores_.size());
        for (int core = coreCount - 1; core >= 0; --core) {
            if (holderOf(core) == nullptr && mayRunOn(thread, core)) {
                return core;
            }
        }
        for (int core = 0; core < coreCount && mayRunOn(thread, core); ++core) {
            const Thread& holder = *holderOf(core);
            const bool turnUsedUp = priorityOf(holder) == priorityOf(thread) &&
                                    now_ >= holder.quantumEnd && waitedLong(thread);
            if (priorityOf(holder) < priorityOf(thread) || turnUsedUp) {
                return core;
            }
        }
        return std::nullopt;
    }

    bool waitedLong(const Thread& thread) const {
        return now_ - thread.stint.range.start >= kQuantum;
    }

    void dispatch() {
        std::vector<Thread*> queue;
        for (Thread& thread : threads_) {
            if (isWaitingForCore(thread.stint.state) && thread.stint.range.start < now_) {
                queue.push_back(&thread);
            }
        }
        std::ranges::stable_sort(queue, {}, [this](const Thread* thread) {
            return std::pair(-priorityOf(*thread), thread->stint.range.start);
        });
        for (Thread* thread : queue) {
            const std::optional<int> core = coreFor(*thread);
            if (!core) {
                continue;
            }
            if (Thread* holder = holderOf(*core)) {
                enter(*holder, ThreadState::Preempted, CauseKind::Forced);
                holder->stint.other = thread->stint.thread;
                holder->stint.otherPriority = priorityOf(*thread);
            }
            runOn(*thread, *core);
        }
    }

    const Scenario& scenario_;
    std::vector<Thread*> cores_;
    std::vector<Thread> threads_;
    std::vector<Stint> stints_;
    std::minstd_rand random_;
    Nanos now_{};
};

} // namespace

Scenario appNapScenario() {
    constexpr int kRenderer = 7412;
    constexpr int kWindowServer = 402;
    constexpr int kIndexer = 655;
    constexpr int kWorkers = 12;

    Scenario scenario{
        .efficiencyCores = 4,
        .performanceCores = 8,
        .processes = {{kRenderer, "Renderer"}, {kWindowServer, "WindowServer"}, {kIndexer, "mds"}},
        .threads = {{"Main Thread", kRenderer, Job::EventLoop, 47, 300us, 50ms},
                    {"Main Thread", kWindowServer, Job::Composite, 79, 300us, 60ms},
                    {"indexer", kIndexer, Job::Index, 37, 400us, 300ms}},
        .duration = 6s,
        .nappingPid = kRenderer,
        .nap = {2s, 4500ms}};
    for (int i = 0; i < kWorkers; ++i) {
        scenario.threads.push_back(
            {fmt::format("render-{}", i), kRenderer, Job::Render, 31, 900ms, 200us});
    }
    return scenario;
}

std::vector<Stint> simulate(const Scenario& scenario) {
    return Scheduler(scenario).run();
}

} // namespace corelane::demo
