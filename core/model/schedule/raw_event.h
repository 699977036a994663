#pragma once

#include "core/base/column.h"
#include "core/base/time.h"
#include "core/model/ids.h"

#include <map>
#include <optional>
#include <vector>

namespace corelane {

/// A kernel event's class (8 bits), subclass (8) and code (14), with the two function bits clear.
enum class EventId : std::uint32_t {};

constexpr std::uint32_t numberOf(EventId id) {
    return static_cast<std::uint32_t>(id);
}

/// One kdebug record. Arguments are counted from one, as the kernel's sources count them.
struct RawEvent {
    static constexpr std::uint32_t kStartBit = 1;
    static constexpr std::uint32_t kEndBit = 2;
    static constexpr std::uint32_t kFunctionBits = kStartBit | kEndBit;
    static constexpr std::uint16_t kNoCpu = 0xFFFF;

    Nanos time{};
    std::uint64_t arg1 = 0;
    std::uint64_t arg2 = 0;
    std::uint64_t arg3 = 0;
    std::uint64_t arg4 = 0;
    std::uint32_t debugId = 0;
    /// The thread that was running when it was logged.
    ThreadId thread{};
    /// Of a sample that the event triggered.
    StackId stack{};
    /// Coprocessors have the numbers above the cores'.
    std::uint16_t cpu = kNoCpu;

    EventId id() const { return static_cast<EventId>(debugId & ~kFunctionBits); }
    std::uint32_t eventClass() const { return debugId >> 24U; }
    std::uint32_t classAndSubclass() const { return debugId >> 16U; }
    std::uint32_t code() const { return (debugId & 0xFFFFU) >> 2U; }
    /// A record that is a whole interval is both.
    bool isStart() const { return (debugId & kStartBit) != 0; }
    bool isEnd() const { return (debugId & kEndBit) != 0; }
};

static_assert(sizeof(RawEvent) == 56);

/// The speed of the kernel's clock.
class TickRate {
public:
    /// A tick is numerator / denominator nanoseconds. None when that is no plausible clock.
    static std::optional<TickRate> ofFraction(std::uint64_t numerator, std::uint64_t denominator);
    static std::optional<TickRate> perSecond(std::uint64_t ticks);
    static TickRate appleSilicon() { return {125, 3}; }
    static TickRate intel() { return {1, 1}; }

    /// Rounded down. None beyond kMaxTime.
    std::optional<Nanos> toNanos(std::uint64_t ticks) const {
        return ticks / denominator_ > maxWhole_ ? std::nullopt : std::optional(unchecked(ticks));
    }

    /// For ticks that `toNanos` is known to take.
    Nanos unchecked(std::uint64_t ticks) const {
        return Nanos(ticks / denominator_ * numerator_ +
                     ticks % denominator_ * numerator_ / denominator_);
    }

private:
    TickRate(std::uint64_t numerator, std::uint64_t denominator)
        : numerator_(numerator),
          denominator_(denominator),
          maxWhole_(static_cast<std::uint64_t>(kMaxTime.count()) / numerator - 1) {}

    std::uint64_t numerator_;
    std::uint64_t denominator_;
    std::uint64_t maxWhole_;
};

using EventNames = std::map<EventId, StringId>;

/// The raw events of one file or table, with what it says about them.
struct EventSource {
    Column<RawEvent> events;
    /// Whether the events' times still hold the kernel's ticks since it started.
    bool timesAreTicks = false;
    /// Set by a reader that has seen the events to be in time order, to save a pass over them.
    bool isKnownToBeSorted = false;
    std::optional<TickRate> tickRate;
    /// By CPU number. Empty when the source has no map of its CPUs.
    std::vector<bool> isCoprocessor;
    /// The strings that events refer to by number.
    std::map<std::uint64_t, StringId> strings;
    EventNames names;
};

} // namespace corelane
