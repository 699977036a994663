#include "core/import/scheduler_tracker.h"

namespace corelane {

void SchedulerTracker::apply(const StateChange& change) {
    if (change.thread) {
        const std::optional<ThreadInterval>& current = ofThread_.ensure(change.thread);
        if (current && current->core) {
            vacate(current->core, change.time);
        }
        setThreadState(change);
    }
    if (change.core && isOnCore(change.state)) {
        takeCore(change);
    }
}

void SchedulerTracker::disown(CoreId core) {
    std::optional<CoreInterval>& open = onCore_.ensure(core);
    if (open && open->thread) {
        ofThread_[open->thread] = ThreadInterval{.start = open->start};
        open = CoreInterval{.start = open->start};
    }
}

void SchedulerTracker::forget(CoreId core) {
    disown(core);
    onCore_[core].reset();
}

void SchedulerTracker::forget(ThreadId thread) {
    std::optional<ThreadInterval>& open = ofThread_.ensure(thread);
    if (open && open->core) {
        forget(open->core);
    } else if (open) {
        open = ThreadInterval{.start = open->start};
    }
}

ThreadState SchedulerTracker::stateOf(ThreadId thread) const {
    return ofThread_.contains(thread) && ofThread_[thread] ? ofThread_[thread]->state
                                                           : ThreadState::Unknown;
}

void SchedulerTracker::finish(Nanos end) {
    for (const CoreId core : onCore_.ids()) {
        vacate(core, end);
    }
    for (const ThreadId thread : ofThread_.ids()) {
        closeThread(thread, end, ThreadState::Unknown);
    }
}

void SchedulerTracker::takeCore(const StateChange& change) {
    const std::optional<CoreInterval>& holder = onCore_.ensure(change.core);
    if (holder && holder->thread) {
        setThreadState({.time = change.time,
                        .thread = holder->thread,
                        .priority = holder->priority,
                        .state = catalog_[holder->thread].isIdle ? ThreadState::Idle
                                                                 : ThreadState::Preempted});
    }
    vacate(change.core, change.time);
    CoreInterval& open = onCore_[change.core].emplace();
    open.start = change.time;
    open.thread = change.thread;
    open.priority = change.priority;
    open.interrupt = change.state == ThreadState::Interrupted;
}

void SchedulerTracker::vacate(CoreId core, Nanos time) {
    if (std::optional<CoreInterval>& open = onCore_[core]) {
        facts_.coreIntervals.ensure(core).appendInTurn(*open).end = time;
        open.reset();
    }
}

void SchedulerTracker::setThreadState(const StateChange& change) {
    closeThread(change.thread, change.time, change.state);
    ThreadInterval& open = ofThread_[change.thread].emplace();
    open.start = change.time;
    open.cause = change.cause;
    open.core = isOnCore(change.state) ? change.core : CoreId();
    open.priority = change.priority;
    open.state = change.state;
}

void SchedulerTracker::closeThread(ThreadId thread, Nanos time, ThreadState next) {
    if (std::optional<ThreadInterval>& open = ofThread_[thread]) {
        ThreadInterval& closed = facts_.threadIntervals.ensure(thread).appendInTurn(*open);
        closed.end = time;
        if (open->state == ThreadState::Preempted && !open->cause && !isOnCore(next)) {
            closed.state = ThreadState::Unknown;
        }
        open.reset();
    }
}

} // namespace corelane
