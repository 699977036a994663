#pragma once

#include "core/import/kdebug/tracker.h"

namespace corelane::kdebug {

/// Follows what the kernel allows: each process's policy, App Nap included, and the usable cores.
class PolicyTracker {
public:
    explicit PolicyTracker(const TrackerContext& context) : context_(context) {}

    void add(const RawEvent& event);

    /// Forgets everything over a gap in the events.
    void stop(TimeRange gap);
    void finish(Nanos end);

private:
    /// The last span of each is still open.
    using Histories = std::map<ProcessId, std::vector<PolicySpan>>;

    void observeEffective(ProcessId process, std::uint64_t word, Nanos time);
    void observeRequest(const RawEvent& event);
    void close(Nanos time);

    TrackerContext context_;
    Histories effective_;
    Histories requested_;
    /// No change since then has gone unrecorded.
    Nanos watchedSince_{};
    std::map<ProcessId, Nanos> lastExec_;
    bool maskIsOpen_ = false;
    std::uint64_t withoutProcess_ = 0;
};

} // namespace corelane::kdebug
