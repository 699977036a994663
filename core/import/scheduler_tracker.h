#pragma once

#include "core/model/catalog/catalog.h"
#include "core/model/facts.h"

namespace corelane {

/// A thread entered a state. Any source of scheduler events can be put in these terms.
struct StateChange {
    Nanos time{};
    ThreadId thread{}; ///< None when an unnamed thread took `core`.
    CauseId cause{};
    CoreId core{}; ///< For the states that are on a core.
    Priority priority = Priority::Unknown;
    ThreadState state = ThreadState::Unknown;
};

/// Turns state changes, given in time order, into core and thread intervals.
class SchedulerTracker {
public:
    SchedulerTracker(const Catalog& catalog, Facts& facts) : catalog_(catalog), facts_(facts) {}

    /// A thread that still holds the core that another takes counts as Preempted, reason unknown,
    /// provided that it runs again next. If not, it may as well have ended, and is Unknown.
    void apply(const StateChange& change);

    /// Takes back the claim that the thread last put on the core has been running there.
    void disown(CoreId core);

    /// The same, where the core may as well have been idle: its lane gets a gap.
    void forget(CoreId core);

    /// Takes back the thread's current state, because the event that ended it is missing.
    void forget(ThreadId thread);

    /// Unknown for a thread that was not seen yet.
    ThreadState stateOf(ThreadId thread) const;

    /// Closes whatever is still open. Later changes start afresh.
    void finish(Nanos end);

private:
    void takeCore(const StateChange& change);
    void vacate(CoreId core, Nanos time);
    void setThreadState(const StateChange& change);
    void closeThread(ThreadId thread, Nanos time, ThreadState next);

    const Catalog& catalog_;
    Facts& facts_;
    IdVector<CoreId, std::optional<CoreInterval>> onCore_;
    IdVector<ThreadId, std::optional<ThreadInterval>> ofThread_;
};

} // namespace corelane
