#pragma once

#include "core/base/time.h"
#include "core/model/catalog/value.h"

#include <cstdint>

/// How values become unsigned numbers, and which of them a file may hold.
namespace corelane::store {

/// Small negative numbers become small too: 0, -1, 1, -2 become 0, 1, 2, 3.
constexpr std::uint64_t zigzag(std::uint64_t bits) {
    return bits << 1U ^ (0 - (bits >> 63U));
}

constexpr std::uint64_t unzigzag(std::uint64_t number) {
    return number >> 1U ^ (0 - (number & 1U));
}

/// None is 0.
template <class IdType>
constexpr std::uint64_t numberFor(IdType id) {
    return id ? id.index() + 1 : 0;
}

template <class IdType>
constexpr IdType idFrom(std::uint64_t number) {
    return IdType(number - 1);
}

/// Wide enough for a moved file, and narrow enough that differences cannot overflow.
constexpr bool isMoment(Nanos time) {
    return time >= -4 * kMaxTime && time <= 4 * kMaxTime;
}

/// How many things each kind of id can stand for.
struct IdCounts {
    std::uint64_t strings = 0;
    std::uint64_t processes = 0;
    std::uint64_t threads = 0;
    std::uint64_t cores = 0;
    std::uint64_t images = 0;
    std::uint64_t functions = 0;
    std::uint64_t frames = 0;
    std::uint64_t stacks = 0;
    std::uint64_t causes = 0;
    std::uint64_t narratives = 0;

    std::uint64_t of(StringId) const { return strings; }
    std::uint64_t of(ProcessId) const { return processes; }
    std::uint64_t of(ThreadId) const { return threads; }
    std::uint64_t of(CoreId) const { return cores; }
    std::uint64_t of(ImageId) const { return images; }
    std::uint64_t of(FunctionId) const { return functions; }
    std::uint64_t of(FrameId) const { return frames; }
    std::uint64_t of(StackId) const { return stacks; }
    std::uint64_t of(CauseId) const { return causes; }
    std::uint64_t of(NarrativeId) const { return narratives; }

    /// Whether each stands for something, or is none.
    template <class... Ids>
    bool allow(Ids... ids) const {
        return ((numberFor(ids) <= of(ids)) && ...);
    }

    /// Whether a file may hold its kind, and any id in it stands for something.
    bool allowValue(Value value) const {
        switch (value.kind) {
        case ValueKind::Text:
            return value.bits < strings;
        case ValueKind::Process:
            return value.bits < processes;
        case ValueKind::Thread:
            return value.bits < threads;
        case ValueKind::Core:
            return value.bits < cores;
        case ValueKind::Stack:
            return value.bits < stacks;
        case ValueKind::Narrative:
        case ValueKind::List:
        case ValueKind::Labelled:
            return value.bits < narratives;
        default:
            return value.kind < ValueKind::LocalText;
        }
    }
};

} // namespace corelane::store
