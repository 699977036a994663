#pragma once

#include "core/import/kdebug/tracker.h"
#include "core/import/scheduler_tracker.h"

namespace corelane::kdebug {

/// Puts switches, wake-ups and interrupts into the neutral terms of the SchedulerTracker. After the
/// survey it uses none of the catalog's strings, so it can run beside the CallTracker.
class SwitchTracker {
public:
    explicit SwitchTracker(const TrackerContext& context)
        : context_(context), scheduler_(context.catalog, context.facts) {}

    /// Learns which threads are idle threads. Call it for every event before the first `add`.
    void survey(const RawEvent& event);

    /// Also takes the event's place in the stream, since a switch is settled by a record after it.
    /// Fills in the thread of an event that lacks it.
    void add(RawEvent& event, std::size_t index);

    /// Forgets everything, as after lost events.
    void stop(Nanos time);
    void finish(Nanos end);

private:
    enum class Interrupt : std::uint8_t { None, Timer, Other };

    struct CoreState {
        /// Until the first switch, the thread of the first record, which is in no lane yet.
        ThreadId thread;
        Priority priority = Priority::Unknown;
        Nanos firstSeen{};
        bool hasSwitched = false;
        Interrupt interrupt = Interrupt::None;
    };

    struct ThreadStatus {
        Nanos changed{};
        ThreadState state = ThreadState::Unknown;
        bool isWoken = false;
    };

    void addSwitch(std::size_t index, CoreId core);
    void addArrival(const RawEvent& event, CoreId core);
    void addWakeUp(const RawEvent& event, CoreId core);
    CauseId internWaker(const Cause& cause);
    void addInterrupt(const RawEvent& event, CoreId core);
    void confirmHolder(CoreId core, ThreadId thread, Priority priority, Nanos time);
    void run(CoreId core, ThreadId thread, Priority priority, Nanos time);
    StateChange departureOf(std::size_t index, CoreId core);
    std::optional<std::uint64_t> stateBitsAfter(std::size_t index) const;
    void apply(const StateChange& change);

    TrackerContext context_;
    SchedulerTracker scheduler_;
    IdVector<CoreId, CoreState> cores_;
    IdVector<ThreadId, ThreadStatus> threads_;
    /// By core, for as many as any Mac has.
    std::array<IdVector<ThreadId, CauseId>, 64> wakers_;
    std::uint64_t brokenChains_ = 0;
    std::uint64_t unsettled_ = 0;
};

} // namespace corelane::kdebug
