#pragma once

#include "core/model/trace.h"
#include "core/store/numbers.h"

#include <array>

/// The things that a trace has millions of, as rows of numbers. Each format has:
///
/// - `pack`, which may give a number as its difference from the row before;
/// - `unpack`, its inverse, which sets every member;
/// - `isValid`, which is false for a row that could make a reader of the trace go astray.
namespace corelane::store {

template <class T>
struct RowFormat;

template <std::size_t kCount>
using Fields = std::array<std::uint64_t, kCount>;

constexpr std::uint64_t since(std::uint64_t before, std::uint64_t value) {
    return zigzag(value - before);
}

constexpr std::uint64_t after(std::uint64_t before, std::uint64_t difference) {
    return before + unzigzag(difference);
}

constexpr std::uint64_t bitsOf(Nanos time) {
    return static_cast<std::uint64_t>(time.count());
}

constexpr std::uint64_t since(Nanos before, Nanos time) {
    return since(bitsOf(before), bitsOf(time));
}

constexpr Nanos after(Nanos before, std::uint64_t difference) {
    return Nanos(after(bitsOf(before), difference));
}

/// The first is the lowest bit.
template <class... Bools>
constexpr std::uint64_t flagsOf(Bools... flags) {
    std::uint64_t bits = 0;
    unsigned position = 0;
    ((bits |= std::uint64_t{flags} << position++), ...);
    return bits;
}

constexpr bool flag(std::uint64_t bits, unsigned position) {
    return (bits >> position & 1U) != 0;
}

template <>
struct RowFormat<Sample> {
    using Row = Fields<6>;

    static Row pack(const Sample& sample, const Sample& before) {
        return {since(before.time, sample.time),
                numberFor(sample.stack),
                numberFor(sample.thread),
                numberFor(sample.core),
                since(before.weight, sample.weight),
                flagsOf(sample.onCpu, sample.isTally)};
    }

    static Sample unpack(const Row& row, const Sample& before) {
        return {.time = after(before.time, row[0]),
                .stack = idFrom<StackId>(row[1]),
                .thread = idFrom<ThreadId>(row[2]),
                .weight = after(before.weight, row[4]) & Sample::kMaxWeight,
                .onCpu = flag(row[5], 0),
                .isTally = flag(row[5], 1),
                .core = idFrom<CoreId>(row[3])};
    }

    static bool isValid(const Sample& sample, const IdCounts& counts) {
        return isMoment(sample.time) && counts.allow(sample.stack, sample.thread, sample.core);
    }
};

template <>
struct RowFormat<CoreInterval> {
    using Row = Fields<5>;

    static Row pack(const CoreInterval& interval, const CoreInterval& before) {
        return {since(before.end, interval.start), since(interval.start, interval.end),
                numberFor(interval.thread), indexOf(interval.priority),
                flagsOf(interval.interrupt, interval.idle)};
    }

    static CoreInterval unpack(const Row& row, const CoreInterval& before) {
        const Nanos start = after(before.end, row[0]);
        return {.start = start,
                .end = after(start, row[1]),
                .thread = idFrom<ThreadId>(row[2]),
                .priority = static_cast<Priority>(row[3]),
                .interrupt = flag(row[4], 0),
                .idle = flag(row[4], 1)};
    }

    static bool isValid(const CoreInterval& interval, const IdCounts& counts) {
        return isMoment(interval.start) && isMoment(interval.end) && counts.allow(interval.thread);
    }
};

/// The tier is not saved: it follows from the core.
template <>
struct RowFormat<ThreadInterval> {
    using Row = Fields<6>;

    static Row pack(const ThreadInterval& interval, const ThreadInterval& before) {
        return {since(before.end, interval.start), since(interval.start, interval.end),
                numberFor(interval.cause),         numberFor(interval.core),
                indexOf(interval.priority),        indexOf(interval.state)};
    }

    static ThreadInterval unpack(const Row& row, const ThreadInterval& before) {
        const Nanos start = after(before.end, row[0]);
        return ThreadInterval{.start = start,
                              .end = after(start, row[1]),
                              .cause = idFrom<CauseId>(row[2]),
                              .core = idFrom<CoreId>(row[3]),
                              .priority = static_cast<Priority>(row[4]),
                              .state = static_cast<ThreadState>(row[5])};
    }

    static bool isValid(const ThreadInterval& interval, const IdCounts& counts) {
        return isMoment(interval.start) && isMoment(interval.end) &&
               counts.allow(interval.cause, interval.core) &&
               indexOf(interval.state) < kThreadStateCount;
    }
};

template <>
struct RowFormat<Span> {
    using Row = Fields<11>;

    /// One is added to a figure, so that its absence is 0.
    static Row pack(const Span& span, const Span& before) {
        return {since(before.end, span.start),
                since(span.start, span.end),
                numberFor(span.name),
                since(numberFor(before.note), numberFor(span.note)),
                numberFor(span.stack),
                since(numberFor(before.thread), numberFor(span.thread)),
                span.figures[0] + 1,
                span.figures[1] + 1,
                span.firstArgument,
                span.secondArgument,
                flagsOf(span.hasArguments, span.usedSocket, span.usedDisk, span.lacksStart,
                        span.lacksEnd)};
    }

    static Span unpack(const Row& row, const Span& before) {
        const Nanos start = after(before.end, row[0]);
        return {.start = start,
                .end = after(start, row[1]),
                .name = idFrom<StringId>(row[2]),
                .note = idFrom<NarrativeId>(after(numberFor(before.note), row[3])),
                .stack = idFrom<StackId>(row[4]),
                .thread = idFrom<ThreadId>(after(numberFor(before.thread), row[5])),
                .figures = {row[6] - 1, row[7] - 1},
                .firstArgument = static_cast<std::uint32_t>(row[8]),
                .secondArgument = static_cast<std::uint16_t>(row[9]),
                .hasArguments = flag(row[10], 0),
                .usedSocket = flag(row[10], 1),
                .usedDisk = flag(row[10], 2),
                .lacksStart = flag(row[10], 3),
                .lacksEnd = flag(row[10], 4)};
    }

    static bool isValid(const Span& span, const IdCounts& counts) {
        return isMoment(span.start) && isMoment(span.end) &&
               counts.allow(span.name, span.note, span.stack, span.thread);
    }
};

template <>
struct RowFormat<RawEvent> {
    using Row = Fields<9>;

    static Row pack(const RawEvent& event, const RawEvent& before) {
        return {since(before.time, event.time),
                event.arg1,
                event.arg2,
                event.arg3,
                event.arg4,
                event.debugId,
                numberFor(event.thread),
                numberFor(event.stack),
                event.cpu};
    }

    static RawEvent unpack(const Row& row, const RawEvent& before) {
        return {.time = after(before.time, row[0]),
                .arg1 = row[1],
                .arg2 = row[2],
                .arg3 = row[3],
                .arg4 = row[4],
                .debugId = static_cast<std::uint32_t>(row[5]),
                .thread = idFrom<ThreadId>(row[6]),
                .stack = idFrom<StackId>(row[7]),
                .cpu = static_cast<std::uint16_t>(row[8])};
    }

    static bool isValid(const RawEvent& event, const IdCounts& counts) {
        return isMoment(event.time) && counts.allow(event.thread, event.stack) &&
               (event.cpu < Catalog::kMaxCores || event.cpu == RawEvent::kNoCpu);
    }
};

template <>
struct RowFormat<Frame> {
    using Row = Fields<7>;

    static Row pack(const Frame& frame, const Frame& before) {
        return {since(before.address, frame.address),
                since(numberFor(before.symbol), numberFor(frame.symbol)),
                numberFor(frame.image),
                numberFor(frame.file),
                frame.line,
                indexOf(frame.role),
                flagsOf(frame.isFromSymbolFile)};
    }

    static Frame unpack(const Row& row, const Frame& before) {
        return {.address = after(before.address, row[0]),
                .symbol = idFrom<StringId>(after(numberFor(before.symbol), row[1])),
                .image = idFrom<ImageId>(row[2]),
                .file = idFrom<StringId>(row[3]),
                .line = static_cast<std::uint32_t>(row[4]),
                .role = static_cast<FrameRole>(row[5]),
                .isFromSymbolFile = flag(row[6], 0)};
    }

    static bool isValid(const Frame& frame, const IdCounts& counts) {
        return counts.allow(frame.symbol, frame.image, frame.file) &&
               frame.role <= FrameRole::LinkRegister;
    }
};

template <>
struct RowFormat<FunctionId> {
    using Row = Fields<1>;

    static Row pack(FunctionId function, FunctionId before) {
        return {since(numberFor(before), numberFor(function))};
    }

    static FunctionId unpack(const Row& row, FunctionId before) {
        return idFrom<FunctionId>(after(numberFor(before), row[0]));
    }

    static bool isValid(FunctionId function, const IdCounts& counts) {
        return function && counts.allow(function);
    }
};

template <>
struct RowFormat<Stack> {
    using Row = Fields<2>;

    static Row pack(const Stack& stack, const Stack& before) {
        return {since(numberFor(before.parent), numberFor(stack.parent)),
                since(numberFor(before.frame), numberFor(stack.frame))};
    }

    static Stack unpack(const Row& row, const Stack& before) {
        return {idFrom<StackId>(after(numberFor(before.parent), row[0])),
                idFrom<FrameId>(after(numberFor(before.frame), row[1]))};
    }

    static bool isValid(const Stack& stack, const IdCounts& counts) {
        return stack.frame && counts.allow(stack.parent, stack.frame);
    }
};

template <>
struct RowFormat<Cause> {
    using Row = Fields<7>;

    static Row pack(const Cause& cause, const Cause&) {
        return {indexOf(cause.kind),
                numberFor(cause.core),
                numberFor(cause.other),
                indexOf(cause.otherPriority),
                numberFor(cause.text),
                indexOf(cause.forcing),
                flagsOf(cause.thermallyThrottled)};
    }

    static Cause unpack(const Row& row, const Cause&) {
        return {.kind = static_cast<CauseKind>(row[0]),
                .core = idFrom<CoreId>(row[1]),
                .other = idFrom<ThreadId>(row[2]),
                .otherPriority = static_cast<Priority>(row[3]),
                .thermallyThrottled = flag(row[6], 0),
                .text = idFrom<StringId>(row[4]),
                .forcing = static_cast<Forcing>(row[5])};
    }

    static bool isValid(const Cause& cause, const IdCounts& counts) {
        return counts.allow(cause.core, cause.other, cause.text) &&
               cause.kind <= CauseKind::Suspended && cause.forcing <= Forcing::QuantumExpired;
    }
};

/// The columns of the narratives are checked together, once all are read.
template <class T>
requires std::same_as<T, std::uint64_t> || std::same_as<T, ValueKind>
struct RowFormat<T> {
    using Row = Fields<1>;

    static Row pack(T value, T) { return {static_cast<std::uint64_t>(value)}; }
    static T unpack(const Row& row, T) { return static_cast<T>(row[0]); }
    static bool isValid(T, const IdCounts&) { return true; }
};

} // namespace corelane::store
