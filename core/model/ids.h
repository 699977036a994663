#pragma once

#include "core/base/id.h"

namespace corelane {

using StringId = Id<struct StringTag>;
using ProcessId = Id<struct ProcessTag>;
using ThreadId = Id<struct ThreadTag>;
using ImageId = Id<struct ImageTag>;
using FunctionId = Id<struct FunctionTag>;
using FrameId = Id<struct FrameTag>;
using StackId = Id<struct StackTag>;
using CauseId = Id<struct CauseTag>;
using NarrativeId = Id<struct NarrativeTag>;
/// A column's place in the rows of one table. None for a column that the table lacks.
using ColumnId = Id<struct ColumnTag>;

/// The index is the system's CPU number.
using CoreId = Id<struct CoreTag, std::uint16_t>;

/// The system's own numbers, which it reuses. They are labels, not indexes.
enum class Pid : std::int64_t {};
enum class Tid : std::uint64_t {};

inline constexpr Pid kKernelPid{0};

constexpr std::int64_t numberOf(Pid pid) {
    return static_cast<std::int64_t>(pid);
}

constexpr std::uint64_t numberOf(Tid tid) {
    return static_cast<std::uint64_t>(tid);
}

} // namespace corelane
