#pragma once

#include "core/model/schedule/lane.h"

namespace corelane {

/// In the order in which the timeline shows them.
enum class SpanKind : std::uint8_t {
    LifeCycle,
    /// The moments at which a process ran a new program, or exited.
    ProcessEvent,
    Policy,
    Hang,
    Signpost,
    Call,
    Fault,
    Disk,
    SchedulerPriority,
    Qos,
    /// Instruments' narratives about a thread or a core. They have no lanes, only inspector text.
    ThreadNarrative,
    /// The calls and faults among them. These lie within the others, so they get their own track.
    ActionNarrative,
    CoreNarrative,
    /// An OpenTelemetry span. Its track is named after the service.
    Request
};

inline constexpr std::size_t kSpanKindCount = indexOf(SpanKind::Request) + 1;

constexpr bool hasLanes(SpanKind kind) {
    return kind < SpanKind::ThreadNarrative || kind == SpanKind::Request;
}

/// A named stretch of time. An event is one of no length.
struct Span {
    static constexpr std::uint64_t kNoFigure = ~std::uint64_t{0};

    Nanos start{};
    Nanos end{};
    StringId name{};
    NarrativeId note{};
    StackId stack{};
    ThreadId thread{};
    /// Call: its result and errno. Fault: the address and the size. Disk: the size and errno.
    /// Signpost: its first two arguments. ProcessEvent: the status of an exit.
    /// Request: 1 if it failed, else 0.
    std::array<std::uint64_t, 2> figures{kNoFigure, kNoFigure};
    /// Of a call, the low bits: enough for a descriptor, an operation or a message's options.
    std::uint32_t firstArgument = 0;
    std::uint16_t secondArgument = 0;
    bool hasArguments : 1 = false;
    /// What a call was seen to do while it was open.
    bool usedSocket : 1 = false;
    bool usedDisk : 1 = false;
    /// The recording lacks its start or its end, so it lasted longer than its range says.
    bool lacksStart : 1 = false;
    bool lacksEnd : 1 = false;

    bool isWhole() const { return !lacksStart && !lacksEnd; }
    TimeRange range() const { return {start, end}; }
};

static_assert(sizeof(Span) == 56);

/// What the spans of one track have in common. With no owner, they are about the whole system.
struct TrackKey {
    ProcessId process{};
    ThreadId thread{};
    CoreId core{};
    SpanKind kind = SpanKind::LifeCycle;
    /// Signposts have a track for each name, in each subsystem and category.
    StringId name{};
    StringId subsystem{};
    StringId category{};

    auto operator<=>(const TrackKey&) const = default;
};

struct SpanClassifier {
    static constexpr std::size_t kClassCount = 1;
    std::size_t operator()(const Span&) const { return 0; }
};

using SpanLane = Lane<Column<Span>, SpanClassifier>;

/// Unlike Lane::firstEndingAfter, this also finds a span of no length at that very time.
template <class LaneType>
std::size_t firstTouching(const LaneType& lane, Nanos time) {
    return lane.intervals().partitionPoint(
        [time](const auto& span) { return span.end <= time && span.start < time; });
}
using TrackId = Id<struct TrackTag>;

struct SpanTrack {
    TrackKey key;
    /// Each span is in the first lane that is free when it starts.
    std::vector<SpanLane> lanes;
};

} // namespace corelane
