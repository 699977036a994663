#include "core/import/text/call_totals.h"

namespace corelane::text {

void CallTotals::add(const CountedCalls& more) {
    // 146 years, which keeps every sum of the table's times from overflowing.
    constexpr Nanos kMaxSum = 1024 * kMaxTime;
    const Nanos time = more.time.value_or(0ns) + more.cpu.value_or(0ns);
    if (time > kMaxSum - sum_) {
        facts_.notes.warn("impossible-time", "A call with an impossibly long time was skipped.");
        return;
    }
    sum_ += time;
    const auto [entry, isNew] = places_.try_emplace({more.process, more.name}, totals_.size());
    if (isNew) {
        totals_.push_back(more);
        return;
    }
    const auto add = [](auto& sum, const auto& part) {
        if (part) {
            sum = sum ? *sum + *part : *part;
        }
    };
    CountedCalls& total = totals_[entry->second];
    total.calls += more.calls;
    add(total.errors, more.errors);
    add(total.time, more.time);
    add(total.cpu, more.cpu);
}

void CallTotals::finish() {
    for (const CountedCalls& total : totals_) {
        addToolRow(facts_.data, kCallCounts,
                   {Value::of(ValueKind::Text, total.name),
                    Value::of(ValueKind::Process, total.process), countCell(total.calls),
                    countCell(total.errors), lengthCell(total.time), lengthCell(total.cpu)});
    }
}

} // namespace corelane::text
