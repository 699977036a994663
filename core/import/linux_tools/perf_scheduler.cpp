#include "core/import/linux_tools/perf_scheduler.h"

#include "core/import/scheduler_tracker.h"

namespace corelane::text {
namespace {

using Event = PerfScheduler::Event;
using Kind = Event::Kind;

/// perf starts and stops one core at a time, so this much at either end may be unrecorded.
constexpr Nanos kRaggedEdge = 10ms;

ThreadState stateAfter(std::string_view letters) {
    if (letters.starts_with('R')) {
        return ThreadState::Preempted;
    }
    return isAnyOf(letters, {"X", "Z", "x"}) ? ThreadState::Terminated : ThreadState::Blocked;
}

/// The header of a wake-up names whichever thread an interrupt happened to hit.
CauseKind wakerIn(const Catalog& catalog, StackId stack, ThreadId thread) {
    for (; stack; stack = catalog.stacks[stack].parent) {
        const std::string_view name =
            catalog.strings[catalog.stacks[catalog.stacks[stack].frame].symbol];
        if (isAnyOf(name, {"hrtimer_wakeup", "hrtimer_interrupt", "call_timer_fn"})) {
            return CauseKind::WokenByTimer;
        }
        if (name.starts_with("asm_sysvec_") ||
            isAnyOf(name, {"asm_common_interrupt", "do_IRQ", "gic_handle_irq"})) {
            return CauseKind::WokenByInterrupt;
        }
    }
    return thread ? CauseKind::WokenByThread : CauseKind::WokenByInterrupt;
}

/// Plays events, in time order, to the tracker.
class Replay {
public:
    Replay(TextInput& input, bool coversMachine)
        : catalog_(input.catalog),
          facts_(input.facts),
          tracker_(input.catalog, input.facts),
          coversMachine_(coversMachine) {}

    std::vector<PerfScheduler::Wait> run(const Column<Event>& events) {
        for (const Event& event : events) {
            if (const ThreadId own = event.kind == Kind::In ? event.to : event.from) {
                traced_.insert(own);
            }
        }
        for (const Event& event : events) {
            take(event);
        }
        for (const auto& [core, last] : lastOnCore_) {
            if (facts_.lastEnd - last.time < kRaggedEdge) {
                tracker_.forget(core);
            }
        }
        tracker_.finish(facts_.lastEnd);
        facts_.notes.warn(
            "missing-switch",
            "A context switch is missing from the recording. The stretch around it is "
            "unknown for the thread, and a gap on the core.",
            breaks_);
        return std::move(waits_);
    }

private:
    bool isFollowed(ThreadId thread) const {
        return thread && (coversMachine_ || traced_.contains(thread));
    }

    void take(const Event& event) {
        switch (event.kind) {
        case Kind::Switch:
            checkCore(event);
            leave(event);
            arrive(event);
            break;
        case Kind::Out:
            // The switch just before it, if that was recorded too, says more.
            if (const ThreadState state = tracker_.stateOf(event.from);
                state == ThreadState::Running || state == ThreadState::Unknown) {
                leave(event);
            }
            break;
        case Kind::In:
            if (tracker_.stateOf(event.to) != ThreadState::Running) {
                arrive(event);
            }
            break;
        case Kind::Wake:
            wake(event);
            break;
        }
    }

    void checkCore(const Event& event) {
        if (!coversMachine_) {
            return;
        }
        const auto [last, isFirst] = lastOnCore_.try_emplace(event.core, event);
        if (isFirst && event.from && event.time > kRaggedEdge &&
            tracker_.stateOf(event.from) == ThreadState::Unknown) {
            tracker_.apply(
                {.thread = event.from, .core = event.core, .state = ThreadState::Running});
        } else if (!isFirst && last->second.to != event.from) {
            ++breaks_;
            tracker_.forget(event.core);
        }
        last->second = event;
    }

    void leave(const Event& event) {
        if (!isFollowed(event.from)) {
            return;
        }
        if (const ThreadState state = tracker_.stateOf(event.from); state != ThreadState::Running) {
            breaks_ += !coversMachine_ && state != ThreadState::Unknown ? 1 : 0;
            tracker_.forget(event.from);
        }
        const CauseId cause =
            event.state == ThreadState::Preempted
                ? catalog_.causes.intern({CauseKind::Forced, event.core, event.to})
                : CauseId();
        tracker_.apply(
            {.time = event.time, .thread = event.from, .cause = cause, .state = event.state});
        left_[event.from] = event;
    }

    void arrive(const Event& event) {
        if (!isFollowed(event.to)) {
            return;
        }
        if (tracker_.stateOf(event.to) == ThreadState::Running) {
            tracker_.forget(event.to);
        }
        tracker_.apply({.time = event.time,
                        .thread = event.to,
                        .core = event.core,
                        .state = ThreadState::Running});
        if (const auto left = left_.extract(event.to); left && left.mapped().stack) {
            waits_.push_back({{left.mapped().time, event.time}, event.to, left.mapped().stack});
        }
    }

    void wake(const Event& event) {
        const ThreadState state = tracker_.stateOf(event.to);
        if (isFollowed(event.to) && state != ThreadState::Running && !isWaitingForCore(state)) {
            const ThreadId waker =
                event.cause == CauseKind::WokenByThread ? event.from : ThreadId();
            tracker_.apply({.time = event.time,
                            .thread = event.to,
                            .cause = catalog_.causes.intern({event.cause, event.core, waker}),
                            .state = ThreadState::Runnable});
        }
    }

    Catalog& catalog_;
    Facts& facts_;
    SchedulerTracker tracker_;
    bool coversMachine_;
    std::set<ThreadId> traced_;
    std::map<CoreId, Event> lastOnCore_;
    std::map<ThreadId, Event> left_;
    std::vector<PerfScheduler::Wait> waits_;
    std::uint64_t breaks_ = 0;
};

} // namespace

bool PerfScheduler::add(const PerfHeader& header, Nanos time, ThreadId thread, StackId stack) {
    Event event{.time = time,
                .core = input_.internCore(header.cpu),
                .from = header.tid == 0 ? ThreadId() : thread,
                .stack = stack};
    if (event.from) {
        lastSeen_[event.from] = time;
    }
    followLife(header, time);
    bool understood = false;
    if (header.event == "sched:sched_switch") {
        understood = readSwitch(header.fields, event);
    } else if (isAnyOf(header.event,
                       {"sched:sched_waking", "sched:sched_wakeup", "sched:sched_wakeup_new"})) {
        understood = readWake(header.fields, event);
    } else if (header.event == "PERF_RECORD_SWITCH" && event.from) {
        const bool arrives = header.fields.starts_with("IN");
        event.kind = arrives ? Kind::In : Kind::Out;
        event.to = arrives ? std::exchange(event.from, {}) : ThreadId();
        event.state =
            contains(header.fields, "preempt") ? ThreadState::Preempted : ThreadState::Blocked;
        understood = true;
    }
    if (understood) {
        events_.append(event);
    }
    return understood;
}

void PerfScheduler::followLife(const PerfHeader& header, Nanos time) {
    const bool forks = header.event == "sched:sched_process_fork";
    const bool exits = header.event == "sched:sched_process_exit";
    if (!forks && !exits && header.event != "sched:sched_wakeup_new") {
        return;
    }
    if (const auto tid =
            parseUnsigned(between(header.fields, forks ? " child_pid=" : " pid=", " "))) {
        exits ? tasks_.end(*tid, time) : tasks_.begin(*tid, time);
    }
}

ThreadId PerfScheduler::threadOf(std::uint64_t tid, std::string_view name) {
    return tid == 0 ? ThreadId() : tasks_.thread(tid, name);
}

bool PerfScheduler::readSwitch(std::string_view fields, Event& event) {
    const std::optional<std::uint64_t> from = parseUnsigned(between(fields, " prev_pid=", " "));
    const std::optional<std::uint64_t> to = parseUnsigned(between(fields, " next_pid=", " "));
    if (!from || !to) {
        return false;
    }
    event.from = threadOf(*from, between(fields, "prev_comm=", " prev_pid="));
    event.to = threadOf(*to, between(fields, "next_comm=", " next_pid="));
    event.state = stateAfter(between(fields, " prev_state=", " "));
    if (event.state == ThreadState::Terminated) {
        tasks_.end(*from, event.time);
    }
    return true;
}

bool PerfScheduler::readWake(std::string_view fields, Event& event) {
    const std::optional<std::uint64_t> tid = parseUnsigned(between(fields, " pid=", " "));
    if (!tid) {
        return false;
    }
    event.kind = Kind::Wake;
    event.to = threadOf(*tid, between(fields, "comm=", " pid="));
    event.cause = wakerIn(input_.catalog, event.stack, event.from);
    return true;
}

/// A recording of some processes never sees idle leave a core, and misses the switches of others.
bool PerfScheduler::coversMachine() const {
    constexpr std::uint64_t kSwitchesForEachBreak = 20;
    std::map<CoreId, ThreadId> holders;
    std::uint64_t switches = 0;
    std::uint64_t breaks = 0;
    for (const Event& event : events_) {
        if (event.kind == Kind::In || event.kind == Kind::Out) {
            return false; // For a whole machine, these events have another name.
        }
        if (event.kind == Kind::Switch) {
            if (!event.core || !event.from) {
                return static_cast<bool>(event.core);
            }
            const auto holder = holders.try_emplace(event.core, event.from).first;
            breaks += std::exchange(holder->second, event.to) == event.from ? 0 : 1;
            ++switches;
        }
    }
    return switches > (breaks + 1) * kSwitchesForEachBreak;
}

std::vector<PerfScheduler::Wait> PerfScheduler::finish() {
    Facts& facts = input_.facts;
    const auto count = [this](auto test) {
        return static_cast<std::uint64_t>(std::count_if(events_.begin(), events_.end(), test));
    };
    if (count([](const Event& event) { return event.kind != Kind::Wake; }) == 0) {
        facts.notes.info("wakeups-without-switches",
                         "Wake-ups are not used, because sched:sched_switch was not recorded.",
                         events_.size());
        return {};
    }
    const auto byTime = [](const Event& a, const Event& b) {
        return a.time < b.time;
    };
    events_.sort(byTime);
    const bool wholeMachine = coversMachine();
    if (!wholeMachine) {
        // perf lets go of a thread as it exits, before its last switch.
        for (const auto& [thread, time] : lastSeen_) {
            events_.append({.time = time, .kind = Kind::Out, .from = thread});
        }
        events_.sort(byTime);
    }
    std::vector<Wait> waits = Replay(input_, wholeMachine).run(events_);
    facts.laneSource = LaneSource::PerfEvents;
    if (!wholeMachine) {
        facts.coreIntervals = {};
        facts.notes.info(
            "some-processes-only",
            "The recording follows only some processes, so it lacks what else the cores ran, and "
            "wake-ups by others. `perf sched record` covers the machine.");
    }
    facts.notes.info(
        "waker-uncertain",
        "Without a stack, the waker may only be the thread that an interrupt hit. Record with -g.",
        count([](const Event& event) {
            return event.cause == CauseKind::WokenByThread && !event.stack;
        }));
    return waits;
}

} // namespace corelane::text
