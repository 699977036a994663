#include "core/import/scheduler_tracker.h"

namespace corelane {

void SchedulerTracker::apply(const StateChange& change) {
    StateChange next = change;
    if (!isOnCore(next.state)) {
        next.core = {};
    }
    if (next.thread) {
        const std::optional<ThreadInterval>& current = ofThread_.ensure(next.thread);
        if (current && current->core) {
            vacate(current->core, next.time);
        }
        setThreadState(next);
    }
    if (next.core) {
        takeCore(next);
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
    flush();
}

void SchedulerTracker::takeCore(const StateChange& change) {
    const std::optional<CoreInterval> holder = onCore_.ensure(change.core);
    if (holder && holder->thread) {
        setThreadState({.time = change.time,
                        .thread = holder->thread,
                        .priority = holder->priority,
                        .state = catalog_[holder->thread].isIdle ? ThreadState::Idle
                                                                 : ThreadState::Preempted});
    }
    vacate(change.core, change.time);
    onCore_[change.core] = CoreInterval{.start = change.time,
                                        .thread = change.thread,
                                        .priority = change.priority,
                                        .interrupt = change.state == ThreadState::Interrupted};
}

void SchedulerTracker::vacate(CoreId core, Nanos time) {
    if (std::optional<CoreInterval> open = std::exchange(onCore_[core], std::nullopt)) {
        open->end = time;
        facts_.coreIntervals.ensure(core).append(*open);
    }
}

void SchedulerTracker::setThreadState(const StateChange& change) {
    closeThread(change.thread, change.time, change.state);
    ofThread_[change.thread] = ThreadInterval{.start = change.time,
                                              .cause = change.cause,
                                              .core = change.core,
                                              .priority = change.priority,
                                              .state = change.state};
}

void SchedulerTracker::closeThread(ThreadId thread, Nanos time, ThreadState next) {
    if (std::optional<ThreadInterval> open = std::exchange(ofThread_[thread], std::nullopt)) {
        open->end = time;
        if (open->state == ThreadState::Preempted && !open->cause && !isOnCore(next)) {
            open->state = ThreadState::Unknown;
        }
        if (closed_.add(thread.index(), *open)) {
            flush();
        }
    }
}

void SchedulerTracker::flush() {
    closed_.flush([this](std::size_t thread, const ThreadInterval& interval) {
        facts_.threadIntervals.ensure(ThreadId(thread)).append(interval);
    });
}

} // namespace corelane
