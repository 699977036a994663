#pragma once

#include "core/model/facts.h"

namespace corelane::text {

/// Adds up system calls that have no place in time, by process and name.
class CallTotals {
public:
    explicit CallTotals(Facts& facts) : totals_(facts.tools.callTotals), notes_(facts.notes) {}

    /// Neither of its times may be above kMaxTime.
    void add(const CallTotal& more) {
        const Nanos time = more.time.value_or(0ns) + more.cpu.value_or(0ns);
        if (time > kLargestSum - sum_) {
            notes_.warn("impossible-time", "A call with an impossibly long time was skipped.");
            return;
        }
        sum_ += time;
        const auto [entry, isNew] = places_.try_emplace({more.process, more.name}, totals_.size());
        if (isNew) {
            totals_.push_back(more);
        } else {
            totals_[entry->second] += more;
        }
    }

private:
    /// 146 years, which keeps every sum of the table's times from overflowing.
    static constexpr Nanos kLargestSum = 1024 * kMaxTime;

    std::vector<CallTotal>& totals_;
    Notes& notes_;
    Nanos sum_{};
    std::map<std::pair<ProcessId, StringId>, std::size_t> places_;
};

} // namespace corelane::text
