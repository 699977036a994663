#include "core/import/kdebug/policy_tracker.h"

namespace corelane::kdebug {
namespace {

constexpr bool bit(std::uint64_t word, unsigned position) {
    return (word >> position & 1U) != 0;
}

/// From the kernel's effective policy word.
Policy policyIn(std::uint64_t word) {
    constexpr unsigned kBackgroundBit = 0;
    constexpr unsigned kNapBit = 19;
    constexpr unsigned kClampShift = 27;
    constexpr unsigned kAdaptiveBit = 33;
    const std::uint64_t clamp = word >> kClampShift & 7U;
    const bool background = bit(word, kBackgroundBit);
    return {bit(word, kNapBit), background, background && bit(word, kAdaptiveBit),
            clamp <= indexOf(QosClamp::Utility) ? static_cast<QosClamp>(clamp) : QosClamp::None};
}

void change(std::vector<PolicySpan>& history, const PolicySpan& next) {
    if (history.empty() || history.back().policy != next.policy) {
        if (!history.empty()) {
            history.back().range.end = next.range.start;
        }
        history.push_back(next);
    }
}

} // namespace

void PolicyTracker::add(const RawEvent& event) {
    const EventId id = event.id();
    if (id == kProcessPolicy) {
        // The start has the old word, and the end the new one.
        observeEffective(context_.processAt(event.arg1, event.time), event.arg2, event.time);
    } else if (id == kThreadPolicy && event.isEnd()) {
        // It tells what the process's word has been, but only the process's update dates a change.
        const ThreadId thread = context_.threads[event.arg1];
        const ProcessId process = thread ? context_.catalog[thread].process : ProcessId();
        if (!effective_.contains(process)) {
            observeEffective(process, event.arg3, event.time);
        }
    } else if ((id == kNapRequested || id == kNapWithdrawn) && event.isEnd()) {
        observeRequest(event);
    } else if (id == kExec) {
        lastExec_[context_.processAt(event.arg1, event.time)] = event.time;
    } else if (id == kAllowedCores && event.isStart()) {
        std::vector<CoreMaskSpan>& masks = context_.facts.coreMasks;
        if (maskIsOpen_ && masks.back().allowed == event.arg1) {
            return;
        }
        if (std::exchange(maskIsOpen_, true)) {
            masks.back().range.end = event.time;
        }
        masks.push_back({{event.time, event.time}, event.arg1});
    }
}

void PolicyTracker::observeEffective(ProcessId process, std::uint64_t word, Nanos time) {
    if (!process) {
        ++withoutProcess_;
        return;
    }
    // Every change is logged, so the first word that is seen has held all along.
    std::vector<PolicySpan>& history = effective_[process];
    const Nanos since = history.empty() ? std::max(watchedSince_, lastExec_[process]) : time;
    change(history, {{since, since}, process, policyIn(word)});
}

void PolicyTracker::observeRequest(const RawEvent& event) {
    // The record's own process is the one that applies the nap.
    if (const ProcessId target = context_.processAt(event.arg2, event.time)) {
        change(requested_[target],
               {{event.time, event.time}, target, {.napping = event.id() == kNapRequested}, true});
    }
}

void PolicyTracker::close(Nanos time) {
    effective_.merge(requested_); // Takes only the processes that it lacks.
    for (auto& entry : effective_) {
        entry.second.back().range.end = time;
        std::ranges::copy_if(entry.second, std::back_inserter(context_.facts.policies),
                             [](const PolicySpan& span) { return !span.range.empty(); });
    }
    effective_.clear();
    requested_.clear();
    if (std::exchange(maskIsOpen_, false)) {
        context_.facts.coreMasks.back().range.end = time;
    }
}

void PolicyTracker::stop(TimeRange gap) {
    close(gap.start);
    watchedSince_ = gap.end;
}

void PolicyTracker::finish(Nanos end) {
    close(end);
    context_.facts.notes.info("policy-without-process",
                              "A policy event is about a thread whose process is not known.",
                              withoutProcess_);
}

} // namespace corelane::kdebug
