#pragma once

#include "core/import/instruments/address_stack.h"
#include "core/import/kdebug/tracker.h"

namespace corelane::kdebug {

/// Assembles kperf's samples from their records. A timer's sample is CPU time. One taken at a
/// switch, or after a wait, is an off-CPU stack. Any other gives its stack to the event before it.
class SampleTracker {
public:
    explicit SampleTracker(const TrackerContext& context)
        : context_(context), stacks_(context.catalog.stacks) {}

    /// Also takes the event's place in the stream.
    void add(const RawEvent& event, std::size_t index);

    /// Hands over the samples up to `end`. Idle threads must be known by now.
    void finish(Nanos end);

private:
    static constexpr std::size_t kNone = ~std::size_t{0};

    enum class Trigger : std::uint8_t { Timer, Switch, Wait, Event };

    /// The words of a stack, leaf first.
    struct Words {
        std::uint64_t flags = 0;
        std::size_t count = 0;
        std::vector<std::uint64_t> words;
    };

    /// The records between the start and the end of a sample, on one thread.
    struct Bracket {
        Sample sample;
        std::size_t trigger = kNone;
        bool userStackComesLater = false;
        bool hasThreadInfo = false;
        /// Its user stack comes before the thread, so it is only the rest of earlier samples.
        bool isLateStack = false;
        bool isWaiting = false;
        Words kernel;
        Words user;
    };

    struct Taken {
        Sample sample;
        Trigger trigger = Trigger::Event;
        /// Timer: its period in ticks. Wait: its length in ticks. Switch: its length in
        /// nanoseconds, once known. Event: the event's place in the stream.
        std::uint64_t figure = kNone;
    };

    struct ThreadState {
        std::optional<Bracket> open;
        std::vector<std::size_t> awaitingUserStack;
        std::size_t awaitingReturn = kNone;
    };

    struct CoreState {
        std::size_t lastEvent = kNone;
        bool inTimer = false;
    };

    void addKperfRecord(std::size_t index);
    void addToBracket(const RawEvent& event, Bracket& bracket);
    void addTimerFired(const RawEvent& event);
    void closeBracket(const RawEvent& event, const Bracket& bracket);
    std::optional<Taken> classify(const RawEvent& event, const Bracket& bracket);
    void endWait(ThreadId thread, Nanos time);
    void setStack(Taken& taken, StackId stack);
    StackId internStack(const Words& stack);
    StackId onTopOf(StackId user, StackId kernel);
    TickRate tickRate() const;

    TrackerContext context_;
    instruments::AddressStackBuilder stacks_;
    IdVector<ThreadId, ThreadState> threads_;
    IdVector<CoreId, CoreState> cores_;
    Column<Taken> taken_;
    std::uint64_t period_ = 0;
    bool timerSamplesAllThreads_ = false;
    std::optional<Nanos> lastFired_;
    Nanos longestBetweenFirings_{};
    std::uint64_t unweighable_ = 0;
};

} // namespace corelane::kdebug
