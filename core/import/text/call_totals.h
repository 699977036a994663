#pragma once

#include "core/model/facts.h"

namespace corelane::text {

/// Adds up system calls that have no place in time, by process and name.
class CallTotals {
public:
    explicit CallTotals(Facts& facts) : totals_(facts.tools.callTotals) {}

    void add(const CallTotal& more) {
        const auto [entry, isNew] = places_.try_emplace({more.process, more.name}, totals_.size());
        if (isNew) {
            totals_.push_back(more);
        } else {
            totals_[entry->second] += more;
        }
    }

private:
    std::vector<CallTotal>& totals_;
    std::map<std::pair<ProcessId, StringId>, std::size_t> places_;
};

} // namespace corelane::text
