#pragma once

#include "core/base/column.h"
#include "core/base/intern_table.h"
#include "core/base/time.h"
#include "core/model/catalog/core_kind.h"
#include "core/model/ids.h"

#include <string_view>

namespace corelane {

/// The scheduler's priority, from 0 to 127.
enum class Priority : std::uint8_t { Unknown = 255 };

constexpr int numberOf(Priority priority) {
    return static_cast<int>(priority);
}

/// The base priorities of two classes of QoS.
inline constexpr Priority kUtilityPriority{20};
inline constexpr Priority kDefaultPriority{31};

enum class ThreadState : std::uint8_t {
    Running,
    Runnable,
    Preempted,
    Interrupted,
    Blocked,
    Idle,
    Terminated,
    Unknown,
    Throttled
};
inline constexpr std::size_t kThreadStateCount = 9;

/// As Instruments spells it: "Running".
std::string_view nameOf(ThreadState state);

/// An interrupted thread keeps its core, and the kernel charges the time to it.
constexpr bool isOnCore(ThreadState state) {
    return state == ThreadState::Running || state == ThreadState::Interrupted;
}

constexpr bool isWaitingForCore(ThreadState state) {
    return state == ThreadState::Runnable || state == ThreadState::Preempted;
}

enum class CauseKind : std::uint8_t {
    Unknown,
    Forced,
    Balanced,
    Yielded,
    WokenByThread,
    WokenByTimer,
    WokenByInterrupt,
    Parked,
    Suspended
};

/// How a thread was forced off its core. Only raw events tell.
enum class Forcing : std::uint8_t { Unknown, Ordinary, Urgent, QuantumExpired };

/// Why a thread entered a state.
struct Cause {
    CauseKind kind = CauseKind::Unknown;
    CoreId core{};    ///< The core that was lost, or that the waker ran on.
    ThreadId other{}; ///< The thread that took the core, or the waker.
    Priority otherPriority = Priority::Unknown;
    bool thermallyThrottled = false;
    StringId text{}; ///< The recording's own words, when they are of no known kind.
    Forcing forcing = Forcing::Unknown;

    bool operator==(const Cause&) const = default;
    std::uint64_t hash() const {
        const std::uint64_t small = indexOf(kind) << 24U | indexOf(otherPriority) << 16U;
        return hashOf(other.index() << 32U | small | core.index(), text.index());
    }
};

struct ThreadInterval {
    Nanos start{};
    Nanos end{};
    CauseId cause{};
    CoreId core{};
    Priority priority = Priority::Unknown;
    ThreadState state : 4 = ThreadState::Unknown;
    CoreTier tier : 4 = CoreTier::Unknown; ///< Of `core`; the builder fills it in.

    TimeRange range() const { return {start, end}; }
};

struct CoreInterval {
    Nanos start{};
    Nanos end{};
    ThreadId thread{}; ///< None when the recording does not say which thread ran.
    Priority priority = Priority::Unknown;
    bool interrupt = false;
    bool idle = false; ///< The thread is the core's idle thread; the builder fills it in.

    TimeRange range() const { return {start, end}; }
};

/// A thread lost its core while it still had work.
struct Preemption {
    Nanos time{};
    ThreadId thread;
};

/// Apart by reason, so that the rare kinds can be found without visiting the common one.
struct CorePreemptions {
    Column<Preemption> balanced;
    Column<Preemption> others;
};

static_assert(sizeof(ThreadInterval) == 24 && sizeof(CoreInterval) == 24);

/// What lanes were made from.
enum class LaneSource {
    None,
    CpuState,
    ThreadState,
    ContextSwitch,
    CpuNarrative,
    ThreadNarrative,
    RawEvents,
    /// kperf's record of who came onto each core. It has no states, and does not mark idle threads.
    RawArrivals,
    Samples,
    /// Linux's scheduler tracepoints.
    PerfEvents
};

constexpr bool isTableOfInstruments(LaneSource source) {
    return source == LaneSource::ThreadState || source == LaneSource::CpuState ||
           source == LaneSource::ContextSwitch || source == LaneSource::ThreadNarrative ||
           source == LaneSource::CpuNarrative;
}

/// "cpu-state", "samples" and so on.
std::string_view nameOf(LaneSource source);

} // namespace corelane
