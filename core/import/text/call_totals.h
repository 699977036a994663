#pragma once

#include "core/model/facts.h"

namespace corelane::text {

/// What one line of a tool's output counts. Neither time may be above kMaxTime.
struct CountedCalls {
    /// None when the tool counted by process.
    StringId name{};
    ProcessId process{};
    std::uint64_t calls = 0;
    std::optional<std::uint64_t> errors{};
    std::optional<Nanos> time{};
    std::optional<Nanos> cpu{};
};

/// Adds up system calls that have no place in time, by process and name, into kCallCounts.
class CallTotals {
public:
    explicit CallTotals(Facts& facts) : facts_(facts) {}

    void add(const CountedCalls& more);
    /// Call it after the last line.
    void finish();

private:
    Facts& facts_;
    Nanos sum_{};
    std::vector<CountedCalls> totals_;
    std::map<std::pair<ProcessId, StringId>, std::size_t> places_;
};

} // namespace corelane::text
