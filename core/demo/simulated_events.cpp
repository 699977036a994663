#include "core/demo/simulated_events.h"

#include "core/demo/simulated_tids.h"

#include <map>

namespace corelane::demo {
namespace {

// The kernel's numbers for its events.
constexpr std::uint32_t kTimer = 0x01090004;
constexpr std::uint32_t kSwitch = 0x01400000;
constexpr std::uint32_t kMakeRunnable = 0x01400018;
constexpr std::uint32_t kIdle = 0x01400024;
constexpr std::uint32_t kDispatch = 0x01400080;
constexpr std::uint32_t kAllowedCores = 0x014000a0;
constexpr std::uint32_t kFirstSystemCall = 0x040c0000;
constexpr std::uint32_t kProcessPolicy = 0x26190010;
constexpr std::uint32_t kThreadPolicy = 0x26190020;

// The low bits of such a number.
constexpr std::uint32_t kStart = 1;
constexpr std::uint32_t kEnd = 2;

// The reason for a switch.
constexpr std::uint64_t kPreempt = 0x1;
constexpr std::uint64_t kRebalance = 0x100000;

// The state of the thread that left.
constexpr std::uint64_t kWaiting = 0x01;
constexpr std::uint64_t kRunnable = 0x04;
constexpr std::uint64_t kIdleThread = 0x80;

std::uint64_t policyWordOf(Restraint restraint) {
    constexpr std::uint64_t kCapped = 0x2;
    constexpr std::uint64_t kBackground = kCapped | 0x1;
    if (restraint == Restraint::Nap) {
        return kCapped | std::uint64_t{1} << 19U;
    }
    return restraint == Restraint::AdaptiveDaemon ? kBackground | std::uint64_t{1} << 33U
                                                  : kBackground;
}

std::uint32_t idOf(Stint::Call call) {
    constexpr std::uint32_t kPsynchMutexwait = 301;
    constexpr std::uint32_t kWorkqKernreturn = 368;
    return kFirstSystemCall +
           4 * (call == Stint::Call::MutexWait ? kPsynchMutexwait : kWorkqKernreturn);
}

class EventLogger {
public:
    explicit EventLogger(const Scenario& scenario)
        : scenario_(scenario),
          holders_(scenario.cores.size()),
          latest_(scenario.threads.size()),
          openCalls_(latest_.size()) {
        spec_.cpus = scenario.cores;
        for (std::size_t thread = 0; thread < scenario.threads.size(); ++thread) {
            const int pid = scenario.threads[thread].pid;
            spec_.threads.push_back(
                {kFirstTid + thread, pid,
                 std::ranges::find(scenario.processes, pid, &ProcessSpec::pid)->name});
        }
        for (std::size_t core = 0; core < holders_.size(); ++core) {
            spec_.threads.push_back({kFirstIdleTid + core, 0, "kernel_task"});
            log(core, kIdle | kStart, {});
        }
    }

    CaptureSpec run(const std::vector<Stint>& stints) {
        std::map<Nanos, std::vector<const Stint*>> moments{{scenario_.duration, {}}};
        for (const Stint& stint : stints) {
            moments[stint.range.start].push_back(&stint);
        }
        for (const Episode& episode : scenario_.episodes) {
            moments[episode.range.start];
            moments[std::min(episode.range.end, scenario_.duration)];
        }
        for (const auto& [time, starting] : moments) {
            now_ = time;
            logEpisodes();
            logChanges(starting);
        }
        log(0, kTimer, {});
        return std::move(spec_);
    }

private:
    std::uint64_t tidOn(std::size_t core) const {
        return holders_[core] != nullptr ? kFirstTid + holders_[core]->thread
                                         : kFirstIdleTid + core;
    }

    void log(std::size_t core, std::uint32_t id, std::array<std::uint64_t, 4> arguments) {
        constexpr std::uint64_t kTicksAtStart = 1'000'000;
        const auto ticks = kTicksAtStart + static_cast<std::uint64_t>(now_.count()) * 3 / 125;
        spec_.records.push_back(
            {ticks, static_cast<std::uint32_t>(core), tidOn(core), id, arguments});
    }

    std::uint64_t policyOf(int pid, Nanos time) const {
        std::uint64_t word = 0;
        for (const Episode& episode : scenario_.episodes) {
            word |= episode.capsProcess() && episode.pid == pid && episode.range.contains(time)
                        ? policyWordOf(episode.restraint)
                        : 0;
        }
        return word;
    }

    void logEpisodes() {
        const std::vector<std::size_t> bySpeed = scenario_.coresBySpeed();
        for (const Episode& episode : scenario_.episodes) {
            const bool begins = episode.range.start == now_;
            if ((!begins && episode.range.end != now_) || now_ == scenario_.duration) {
                continue;
            }
            const auto pid = static_cast<std::uint64_t>(episode.pid);
            // What began before the capture leaves no update of the process in it.
            if (episode.capsProcess() && now_ > 0ns) {
                log(0, kProcessPolicy | kStart, {pid, policyOf(episode.pid, now_ - 1ns)});
                log(0, kProcessPolicy | kEnd, {pid, policyOf(episode.pid, now_)});
            } else if (episode.restraint == Restraint::Heat) {
                std::uint64_t allowed = (std::uint64_t{1} << bySpeed.size()) - 1;
                for (const std::size_t core :
                     std::span(bySpeed).first(begins ? episode.cores : 0)) {
                    allowed &= ~(std::uint64_t{1} << core);
                }
                log(0, kAllowedCores | kStart, {allowed});
            }
        }
    }

    void logChanges(const std::vector<const Stint*>& starting) {
        std::map<std::size_t, const Stint*> incoming;
        for (const Stint* stint : starting) {
            const Stint* before = std::exchange(latest_[stint->thread], stint);
            if (before != nullptr && before->state == ThreadState::Running) {
                incoming.try_emplace(before->core, nullptr);
            }
            if (stint->state == ThreadState::Running) {
                incoming[stint->core] = stint;
            } else if (stint->state == ThreadState::Runnable) {
                log(0, kMakeRunnable,
                    {kFirstTid + stint->thread, static_cast<std::uint64_t>(stint->priority), 1});
            }
        }
        for (const auto& [core, stint] : incoming) {
            logSwitch(core, stint);
        }
    }

    void logSwitch(std::size_t core, const Stint* incoming) {
        const Stint* left = holders_[core] != nullptr ? latest_[holders_[core]->thread] : nullptr;
        std::uint64_t reason = 0;
        std::uint64_t state = left == nullptr ? kIdleThread | kRunnable : kWaiting;
        if (left != nullptr && left->state == ThreadState::Preempted) {
            reason = left->cause == CauseKind::Balanced ? kRebalance | kPreempt : kPreempt;
            state = kRunnable;
        } else if (left != nullptr && left->call != Stint::Call::None) {
            openCalls_[left->thread] = left->call;
            log(core, idOf(left->call) | kStart, {});
        }
        const auto priorityOf = [](const Stint* stint) {
            return static_cast<std::uint64_t>(stint != nullptr ? stint->priority : 0);
        };
        const std::uint64_t outgoing = tidOn(core);
        const std::uint64_t next =
            incoming != nullptr ? kFirstTid + incoming->thread : kFirstIdleTid + core;
        log(core, kSwitch, {reason, next, priorityOf(left), priorityOf(incoming)});
        holders_[core] = incoming;
        if (next == outgoing) {
            return;
        }
        log(core, kDispatch, {outgoing, reason, state});
        if (incoming != nullptr) {
            const int pid = scenario_.threads[incoming->thread].pid;
            log(core, kThreadPolicy | kEnd, {next, 0, policyOf(pid, now_)});
            if (const Stint::Call call =
                    std::exchange(openCalls_[incoming->thread], Stint::Call::None);
                call != Stint::Call::None) {
                log(core, idOf(call) | kEnd, {0, 0, 0, static_cast<std::uint64_t>(pid)});
            }
        }
    }

    const Scenario& scenario_;
    CaptureSpec spec_;
    /// By core; null for its idle thread.
    std::vector<const Stint*> holders_;
    /// By thread.
    std::vector<const Stint*> latest_;
    std::vector<Stint::Call> openCalls_;
    Nanos now_{};
};

} // namespace

CaptureSpec eventsOf(const Scenario& scenario, const std::vector<Stint>& stints) {
    return EventLogger(scenario).run(stints);
}

} // namespace corelane::demo
