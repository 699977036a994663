#include "core/import/kdebug/sample_tracker.h"

namespace corelane::kdebug {
namespace {

constexpr std::uint64_t kWantsUserStack = 0x8;
constexpr std::uint64_t kStackComesLater = 0x1;
constexpr std::uint64_t kCoreWasIdle = 0x1;
constexpr std::uint64_t kValidStack = 0x1;
constexpr std::uint64_t kContinuation = 0x20;
constexpr std::uint64_t kRunModeOnCore = 0x1;
constexpr std::size_t kDeepestStack = 65535;

/// The signature takes the bits from 47 up on a Mac, but from 39 up on iOS.
std::uint64_t unsignedLinkRegister(std::uint64_t word, std::uint64_t leaf) {
    constexpr std::uint64_t kIosAddressBits = (std::uint64_t{1} << 39U) - 1;
    constexpr std::uint64_t kMacAddressBits = (std::uint64_t{1} << 47U) - 1;
    const bool isSigned = !isKernelAddress(leaf) && word > kMacAddressBits;
    if (!isSigned) {
        return word;
    }
    return word & (leaf <= kIosAddressBits ? kIosAddressBits : kMacAddressBits);
}

} // namespace

void SampleTracker::add(const RawEvent& event, std::size_t index) {
    if (event.id() == kLostEvents && index > 0) {
        for (const ThreadId thread : threads_.ids()) {
            endWait(thread, context_.facts.raw.events[index - 1].time);
        }
        threads_ = {};
        cores_ = {};
    }
    if (event.cpu == RawEvent::kNoCpu || !event.thread) {
        return;
    }
    if (event.eventClass() == kKperfClass) {
        return addKperfRecord(index);
    }
    CoreState& core = cores_.ensure(CoreId(event.cpu));
    core.lastEvent = index;
    if (isSwitch(event)) {
        core.inTimer = false;
        endWait(taken_.empty() ? ThreadId() : context_.threads[event.arg2], event.time);
    }
}

void SampleTracker::addKperfRecord(std::size_t index) {
    const RawEvent& event = context_.facts.raw.events[index];
    CoreState& core = cores_.ensure(CoreId(event.cpu));
    std::optional<Bracket>& open = threads_.ensure(event.thread).open;
    const EventId id = event.id();
    if (id == kTimerFired) {
        addTimerFired(event);
    } else if (id == kTimerHandler) {
        core.inTimer = !event.isEnd();
    } else if (id == kLazyWait) {
        core.lastEvent = index;
    } else if (id == kSample && event.isStart()) {
        open = Bracket{
            .sample = {.time = event.time, .thread = event.thread, .core = CoreId(event.cpu)},
            .trigger = std::exchange(core.lastEvent, kNone),
            .userStackComesLater =
                (event.arg1 & kWantsUserStack) != 0 && (event.arg4 & kStackComesLater) != 0,
            .kernel = {},
            .user = {}};
    } else if (id == kSample && event.isEnd() && open) {
        closeBracket(event, *std::exchange(open, std::nullopt));
    } else if (open) {
        addToBracket(event, *open);
    }
}

void SampleTracker::addTimerFired(const RawEvent& event) {
    timerSamplesAllThreads_ = event.arg2 == 1;
    period_ = event.arg3;
    // Each core may log the same firing, so only the longest gap says anything of the period.
    longestBetweenFirings_ =
        std::max(longestBetweenFirings_, event.time - lastFired_.value_or(event.time));
    lastFired_ = event.time;
}

void SampleTracker::addToBracket(const RawEvent& event, Bracket& bracket) {
    const EventId id = event.id();
    Words& stack = id == kUserStackHeader || id == kUserStackData ? bracket.user : bracket.kernel;
    if (id == kSampledThread) {
        const ThreadId sampled = context_.threads[event.arg2];
        bracket.sample.thread = sampled ? sampled : bracket.sample.thread;
        bracket.hasThreadInfo = true;
        bracket.isWaiting = (event.arg4 & kRunModeOnCore) == 0;
    } else if (id == kUserStackHeader || id == kKernelStackHeader) {
        // Swift's async frames come after these words, and are left out.
        stack = {event.arg1,
                 static_cast<std::size_t>(std::min<std::uint64_t>(event.arg2, kDeepestStack)),
                 {}};
        bracket.isLateStack =
            id == kUserStackHeader && !bracket.hasThreadInfo && bracket.kernel.count == 0;
    } else if (id == kUserStackData || id == kKernelStackData) {
        for (const std::uint64_t word : {event.arg1, event.arg2, event.arg3, event.arg4}) {
            if (stack.words.size() < stack.count) {
                stack.words.push_back(word);
            }
        }
    }
}

void SampleTracker::closeBracket(const RawEvent& event, const Bracket& bracket) {
    const StackId user = internStack(bracket.user);
    ThreadState& thread = threads_.ensure(bracket.sample.thread);
    if (bracket.isLateStack && !thread.awaitingUserStack.empty()) {
        for (const std::size_t waiting : std::exchange(thread.awaitingUserStack, {})) {
            setStack(taken_[waiting], onTopOf(user, taken_[waiting].sample.stack));
        }
        return;
    }
    std::optional<Taken> taken = classify(event, bracket);
    if (!taken) {
        return;
    }
    setStack(*taken, onTopOf(user, internStack(bracket.kernel)));
    if (bracket.userStackComesLater && !user) {
        thread.awaitingUserStack.push_back(taken_.size());
    }
    if (taken->trigger == Trigger::Switch) {
        thread.awaitingReturn = taken_.size();
    }
    taken_.append(*taken);
}

std::optional<SampleTracker::Taken> SampleTracker::classify(const RawEvent& event,
                                                            const Bracket& bracket) {
    Taken taken{bracket.sample};
    const bool ofAnother = bracket.sample.thread != event.thread;
    if (cores_[bracket.sample.core].inTimer || (timerSamplesAllThreads_ && ofAnother)) {
        cores_[bracket.sample.core].inTimer = false;
        taken.trigger = Trigger::Timer;
        taken.figure = period_;
        taken.sample.onCpu = !ofAnother || !bracket.isWaiting;
        taken.sample.core = ofAnother ? CoreId() : taken.sample.core;
        return (event.arg2 & kCoreWasIdle) != 0 ? std::nullopt : std::optional(taken);
    }
    const RawEvent* trigger =
        bracket.trigger == kNone ? nullptr : &context_.facts.raw.events[bracket.trigger];
    if (trigger == nullptr || trigger->thread != event.thread) {
        ++unweighable_;
        return std::nullopt;
    }
    taken.figure = bracket.trigger;
    if (trigger->id() == kLazyWait) {
        taken.trigger = Trigger::Wait;
        taken.figure = trigger->arg1;
    } else if (isSwitch(*trigger) && context_.threads[trigger->arg2] != trigger->thread) {
        taken.trigger = Trigger::Switch;
        taken.sample.time = trigger->time;
        taken.figure = kNone;
    }
    taken.sample.onCpu = false;
    return taken;
}

void SampleTracker::endWait(ThreadId thread, Nanos time) {
    if (threads_.contains(thread) && threads_[thread].awaitingReturn != kNone) {
        Taken& taken = taken_[std::exchange(threads_[thread].awaitingReturn, kNone)];
        taken.figure = static_cast<std::uint64_t>(std::max(time - taken.sample.time, 0ns).count());
    }
}

void SampleTracker::setStack(Taken& taken, StackId stack) {
    taken.sample.stack = stack;
    if (taken.trigger == Trigger::Event) {
        context_.facts.raw.events[taken.figure].stack = stack;
    }
}

StackId SampleTracker::internStack(const Words& stack) {
    std::span<const std::uint64_t> words = stack.words;
    if (words.empty() || (stack.flags & kValidStack) == 0) {
        return {};
    }
    instruments::AddressStack addresses{.leaf = words.front()};
    // The last word is no frame, but the link register.
    if ((stack.flags & kContinuation) == 0 && words.size() == stack.count && words.size() > 1) {
        addresses.linkRegister = unsignedLinkRegister(words.back(), words.front());
        words = words.first(words.size() - 1);
    }
    addresses.callers = words.subspan(1);
    return stacks_.intern(addresses);
}

StackId SampleTracker::onTopOf(StackId user, StackId kernel) {
    StackTable& stacks = context_.catalog.stacks;
    return user && kernel ? stacks.intern(stacks.framesOf(kernel), user) : (user ? user : kernel);
}

/// CSV gives times in nanoseconds but periods in ticks. A Mac's clock has one of two speeds.
TickRate SampleTracker::tickRate() const {
    constexpr int kSlowClockFactor = 20;
    const bool looksIntel =
        longestBetweenFirings_ > 0ns &&
        static_cast<std::uint64_t>(longestBetweenFirings_.count()) / kSlowClockFactor < period_;
    const bool isIntel = context_.catalog.coresAreAlike || looksIntel;
    return context_.facts.raw.tickRate.value_or(isIntel ? TickRate::intel()
                                                        : TickRate::appleSilicon());
}

void SampleTracker::finish(Nanos end) {
    for (const ThreadId thread : threads_.ids()) {
        endWait(thread, end);
    }
    Facts& facts = context_.facts;
    const TickRate rate = tickRate();
    std::uint64_t withoutStack = 0;
    std::uint64_t inTicks = 0;
    for (const Taken& taken : taken_) {
        Sample sample = taken.sample;
        if (taken.trigger == Trigger::Event || context_.catalog[sample.thread].isIdle ||
            sample.time > end) {
            continue;
        }
        const bool isNanos = taken.trigger == Trigger::Switch;
        const Nanos weight =
            isNanos ? Nanos(taken.figure) : rate.toNanos(taken.figure).value_or(0ns);
        if (weight <= 0ns || static_cast<std::uint64_t>(weight.count()) > Sample::kMaxWeight) {
            ++unweighable_;
            continue;
        }
        sample.weight = static_cast<std::uint64_t>(weight.count()) & Sample::kMaxWeight;
        sample.time =
            taken.trigger == Trigger::Wait ? std::max(sample.time - weight, 0ns) : sample.time;
        sample.core = sample.core ? context_.catalog.internCore(sample.core.index()) : CoreId();
        facts.samples.append(sample);
        withoutStack += sample.stack ? 0 : 1;
        inTicks += isNanos ? 0 : 1;
    }
    if (!facts.samples.empty()) {
        facts.sampleSource = SampleSource::Kperf;
        facts.weightUnit = WeightUnit::Nanoseconds;
    }
    facts.notes.info("sample-without-stack",
                     "A sample has no stack. It counts, under the name [no stack].", withoutStack);
    facts.notes.info("sample-without-weight",
                     "A sample stands for no known time: no timer, switch or wait comes before it. "
                     "It is left out.",
                     unweighable_);
    facts.notes.info("inferred-sample-weight",
                     "A sample's weight is in ticks of a clock whose speed is inferred. Give "
                     "--tick-rate, or open the machine's sysctl output beside the capture.",
                     facts.raw.tickRate ? 0 : inTicks);
}

} // namespace corelane::kdebug
