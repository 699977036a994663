#include "core/import/kdebug/switch_tracker.h"

namespace corelane::kdebug {
namespace {

// The reason for a switch.
constexpr std::uint64_t kPreempt = 0x1;
constexpr std::uint64_t kQuantum = 0x2;
constexpr std::uint64_t kUrgent = 0x4;
constexpr std::uint64_t kHandedOver = 0x8;
constexpr std::uint64_t kYield = 0x10;
constexpr std::uint64_t kForcedIdle = 0x10000;
constexpr std::uint64_t kRebalance = 0x100000;

// The state of the thread that left.
constexpr std::uint64_t kWaiting = 0x01;
constexpr std::uint64_t kSuspended = 0x02;
constexpr std::uint64_t kTerminating = 0x10;
constexpr std::uint64_t kIdleThread = 0x80;

constexpr std::uint64_t kTimerInterrupt = 2;
constexpr std::uint64_t kWaitTimedOut = 1;

Priority priorityOf(std::uint64_t number) {
    return static_cast<Priority>(std::min<std::uint64_t>(number, indexOf(Priority::Unknown)));
}

/// For a thread that is still runnable. Unknown when it was woken on its way to blocking.
Cause preemptionFor(std::uint64_t reason) {
    if ((reason & kRebalance) != 0) {
        return {.kind = CauseKind::Balanced};
    }
    if ((reason & (kYield | kHandedOver)) != 0) {
        return {.kind = CauseKind::Yielded};
    }
    if ((reason & kQuantum) != 0) {
        return {.kind = CauseKind::Forced, .forcing = Forcing::QuantumExpired};
    }
    if ((reason & (kUrgent | kPreempt)) != 0) {
        return {.kind = CauseKind::Forced,
                .forcing = (reason & kUrgent) != 0 ? Forcing::Urgent : Forcing::Ordinary};
    }
    return {};
}

} // namespace

void SwitchTracker::survey(const RawEvent& event) {
    ThreadId idle = event.id() == kIdle ? event.thread : ThreadId();
    if (event.id() == kDispatch && (event.arg3 & kIdleThread) != 0) {
        idle = context_.threads[event.arg1];
    }
    if (idle) {
        context_.catalog.markIdleThread(idle, CoreId(event.cpu));
    }
}

void SwitchTracker::add(RawEvent& event, std::size_t index) {
    if (event.cpu == RawEvent::kNoCpu) {
        return;
    }
    const CoreId core(event.cpu);
    const EventId id = event.id();
    if (context_.facts.laneSource == LaneSource::RawArrivals) {
        return id == kSampledSwitch ? addArrival(event, core) : void();
    }
    CoreState& state = cores_.ensure(core);
    if (!state.thread && !state.hasSwitched) {
        state.thread = event.thread;
        state.firstSeen = event.time;
    }
    if (!event.thread) {
        event.thread = state.thread;
    }

    if (isSwitch(event)) {
        addSwitch(index, core);
    } else if (id == kMakeRunnable) {
        addWakeUp(event, core);
    } else if (id == kInterrupt) {
        addInterrupt(event, core);
    }
}

void SwitchTracker::addSwitch(std::size_t index, CoreId core) {
    const RawEvent& event = context_.facts.raw.events[index];
    const ThreadId incoming = context_.threads[event.arg2];
    confirmHolder(core, event.thread, priorityOf(event.arg3), event.time);
    CoreState& state = cores_[core];
    state.interrupt = Interrupt::None;
    if (incoming != event.thread && event.thread) {
        apply(departureOf(index, core));
    }
    // A thread that is switched to itself goes on, but it shows its priority.
    if (incoming != state.thread || priorityOf(event.arg4) != state.priority) {
        run(core, incoming, priorityOf(event.arg4), event.time);
    }
}

void SwitchTracker::addArrival(const RawEvent& event, CoreId core) {
    const ThreadId incoming = context_.threads[event.arg1];
    const ThreadId outgoing = cores_.ensure(core).thread;
    if (incoming != outgoing) {
        context_.catalog.internCore(core.index());
        if (outgoing) {
            apply({.time = event.time, .thread = outgoing});
        }
        run(core, incoming, Priority::Unknown, event.time);
    }
}

/// Only a switch proves that the thread before it had the core all along.
void SwitchTracker::confirmHolder(CoreId core, ThreadId thread, Priority priority, Nanos time) {
    CoreState& state = cores_[core];
    if (!std::exchange(state.hasSwitched, true)) {
        context_.catalog.internCore(core.index());
        if (thread) {
            const Nanos since = thread == state.thread ? state.firstSeen : time;
            run(core, thread, priority, std::max(since, threads_.ensure(thread).changed));
        }
    } else if (thread != state.thread) {
        ++brokenChains_;
        scheduler_.disown(core);
        if (state.thread) {
            threads_[state.thread].state = ThreadState::Unknown;
        }
        state.thread = {};
    }
}

void SwitchTracker::run(CoreId core, ThreadId thread, Priority priority, Nanos time) {
    cores_[core].thread = thread;
    cores_[core].priority = priority;
    apply({time, thread, CauseId(), core, priority, ThreadState::Running});
}

StateChange SwitchTracker::departureOf(std::size_t index, CoreId core) {
    const RawEvent& event = context_.facts.raw.events[index];
    const std::uint64_t reason = event.arg1;
    const std::optional<std::uint64_t> recorded = stateBitsAfter(index);
    unsettled_ += recorded ? 0 : 1;
    const std::uint64_t bits =
        recorded.value_or((reason & (kPreempt | kUrgent | kYield)) != 0 ? 0 : kWaiting);

    StateChange change{
        .time = event.time, .thread = event.thread, .priority = priorityOf(event.arg3)};
    Cause cause;
    // The state comes first, as a thread that is going to wait can have the other reasons too.
    if (context_.catalog[event.thread].isIdle) {
        change.state = ThreadState::Idle;
    } else if ((bits & kTerminating) != 0) {
        change.state = ThreadState::Terminated;
    } else if ((bits & kWaiting) != 0) {
        change.state = (reason & kForcedIdle) != 0 ? ThreadState::Throttled : ThreadState::Blocked;
        cause.kind = (bits & kSuspended) != 0 ? CauseKind::Suspended : CauseKind::Unknown;
    } else if (cause = preemptionFor(reason); cause.kind != CauseKind::Unknown) {
        change.state = ThreadState::Preempted;
        cause.core = core;
        cause.other = context_.threads[event.arg2];
        cause.otherPriority = priorityOf(event.arg4);
    } else {
        change.state = ThreadState::Runnable;
    }
    change.cause =
        cause.kind == CauseKind::Unknown ? CauseId() : context_.catalog.causes.intern(cause);
    return change;
}

/// The incoming thread's first act is to log what became of the outgoing one.
std::optional<std::uint64_t> SwitchTracker::stateBitsAfter(std::size_t index) const {
    constexpr std::size_t kLookAhead = 2048;
    const Column<RawEvent>& events = context_.facts.raw.events;
    const RawEvent& change = events[index];
    const std::uint64_t outgoing = numberOf(context_.catalog[change.thread].tid);
    for (std::size_t i = index + 1; i < std::min(events.size(), index + kLookAhead); ++i) {
        const RawEvent& event = events[i];
        if (event.cpu == change.cpu && event.id() == kDispatch) {
            return event.arg1 == outgoing ? std::optional(event.arg3) : std::nullopt;
        }
        if ((event.cpu == change.cpu && isSwitch(event)) || event.id() == kLostEvents) {
            break;
        }
    }
    return std::nullopt;
}

void SwitchTracker::addWakeUp(const RawEvent& event, CoreId core) {
    const ThreadId woken = context_.threads[event.arg1];
    // One that is still on its core was woken before it had blocked, and never leaves.
    if (!woken || isOnCore(threads_.ensure(woken).state) || threads_[woken].isWoken ||
        threads_[woken].state == ThreadState::Preempted) {
        return;
    }
    const CoreState& state = cores_[core];
    const bool fromIdle = event.thread && context_.catalog[event.thread].isIdle;
    Cause cause{.kind = CauseKind::WokenByThread, .core = core};
    if (state.interrupt == Interrupt::Timer || event.arg3 == kWaitTimedOut) {
        cause.kind = CauseKind::WokenByTimer;
    } else if (state.interrupt != Interrupt::None || fromIdle) {
        cause.kind = CauseKind::WokenByInterrupt;
    } else {
        cause.other = event.thread;
    }
    context_.catalog.internCore(core.index());
    apply({event.time, woken, internWaker(cause), CoreId(), priorityOf(event.arg2),
           ThreadState::Runnable});
    threads_[woken].isWoken = true;
}

/// The catalog has a cause for each pair of core and waker, so looking there misses the cache
/// twice.
CauseId SwitchTracker::internWaker(const Cause& cause) {
    if (!cause.other || cause.core.index() >= wakers_.size()) {
        return context_.catalog.causes.intern(cause);
    }
    CauseId& known = wakers_[cause.core.index()].ensure(cause.other);
    known = known ? known : context_.catalog.causes.intern(cause);
    return known;
}

void SwitchTracker::addInterrupt(const RawEvent& event, CoreId core) {
    CoreState& state = cores_[core];
    const bool begins = !event.isEnd();
    const bool changes = begins != (state.interrupt != Interrupt::None);
    const Interrupt kind = event.arg4 == kTimerInterrupt ? Interrupt::Timer : Interrupt::Other;
    state.interrupt = begins ? kind : Interrupt::None;
    if (changes && state.hasSwitched && state.thread && state.thread == event.thread) {
        apply({event.time, state.thread, CauseId(), core, state.priority,
               begins ? ThreadState::Interrupted : ThreadState::Running});
    }
}

void SwitchTracker::apply(const StateChange& change) {
    if (change.thread) {
        threads_.ensure(change.thread) = {change.time, change.state};
    }
    scheduler_.apply(change);
}

void SwitchTracker::stop(Nanos time) {
    const Catalog& catalog = context_.catalog;
    for (const CoreId core : cores_.ids()) {
        // A core that never switched ran one thread throughout. A kernel thread is most likely the
        // idle thread, which then has had no chance to show itself as one.
        const ThreadId thread = cores_[core].hasSwitched ? ThreadId() : cores_[core].thread;
        const ProcessId process = thread ? catalog[thread].process : ProcessId();
        if (process && catalog[process].pid != kKernelPid &&
            context_.facts.laneSource == LaneSource::RawEvents &&
            threads_.ensure(thread).state == ThreadState::Unknown) {
            confirmHolder(core, thread, Priority::Unknown, time);
        }
    }
    scheduler_.finish(time);
    cores_ = {};
    threads_ = {};
}

void SwitchTracker::finish(Nanos end) {
    stop(end);
    Facts& facts = context_.facts;
    std::uint64_t withoutProcess = 0;
    for (const ThreadId thread : facts.threadIntervals.ids()) {
        Column<ThreadInterval>& intervals = facts.threadIntervals[thread];
        const auto isUnknown = [](const ThreadInterval& interval) {
            return interval.state == ThreadState::Unknown;
        };
        if (context_.catalog[thread].isIdle) {
            intervals = {}; // Its time is the core's idle time, and no work of the kernel's.
        } else if (facts.laneSource == LaneSource::RawArrivals) {
            intervals.truncate(
                std::remove_if(intervals.begin(), intervals.end(), isUnknown).index());
        }
        withoutProcess += !intervals.empty() && !context_.catalog[thread].process ? 1 : 0;
    }
    facts.notes.warn("broken-switch-chain",
                     "A core was given up by another thread than the one that took it, so events "
                     "are missing. The slice counts as busy, but for no thread.",
                     brokenChains_);
    facts.notes.info("unsettled-switch",
                     "No record says whether a thread that left its core went on to wait. That is "
                     "inferred from the reason for the switch.",
                     unsettled_);
    facts.notes.info("thread-without-process",
                     "The events do not give a thread's process. It counts for its cores, but for "
                     "no process.",
                     withoutProcess);
}

} // namespace corelane::kdebug
