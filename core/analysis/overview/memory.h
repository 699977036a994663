#pragma once

#include "core/analysis/reports/table.h"

namespace corelane {

struct Footprint {
    Nanos time{};
    std::uint64_t bytes = 0;
};

/// Activity Monitor's readings in the range, in time order.
std::vector<Footprint> footprintsOf(const Trace& trace, ProcessId process, TimeRange range);

inline constexpr Nanos kShortestGrowth = 9s;

/// From the lowest reading of the first fifth to that of the last, where each fifth's lowest is
/// well above the one before. None for a step, a sawtooth, or a small or brief rise.
std::optional<std::pair<Footprint, Footprint>> steadyGrowthOf(std::span<const Footprint> readings);

/// The blocks of one kind that one function is responsible for.
struct MemoryOwner {
    std::string category;
    /// Empty where Instruments does not know.
    std::string function;
    std::string library;
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
};

/// From the details of the Leaks and Allocations tracks. The most bytes first.
std::vector<MemoryOwner> leaksByOwner(const Trace& trace);
std::vector<MemoryOwner> liveBytesByOwner(const Trace& trace);

/// Their counts and bytes, added up.
MemoryOwner sumOf(std::span<const MemoryOwner> owners);
/// "NSData from load (App): 12 blocks, 5.25 KiB"
std::string describeOwner(const MemoryOwner& owner);

Report memoryReport(const Trace& trace, const Selection& selection);
bool hasMemory(const Trace& trace);

} // namespace corelane
