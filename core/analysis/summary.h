#pragma once

#include "core/analysis/selection.h"

namespace corelane {

struct CoreSummary {
    CoreId core;
    /// None unless the scheduler's tables record it.
    std::optional<Nanos> busy{};
    SampleTotals samples{};
};

struct ProcessSummary {
    ProcessId process;
    std::size_t threads = 0;
    std::optional<Nanos> cpu{};
    /// Inferred when `cpu` is a sum of sample weights.
    Certainty cpuCertainty = Certainty::Unknown;
    SampleTotals samples{};
};

struct PreemptionCounts {
    std::uint64_t forced = 0;
    std::uint64_t balanced = 0;
    std::uint64_t yielded = 0;
    std::uint64_t unexplained = 0;

    std::uint64_t total() const { return forced + balanced + yielded + unexplained; }
};

/// The part of the selected CPU use that fell on one kind of core.
struct KindShare {
    CoreKind kind;
    double share = 0;
};

struct Summary {
    /// The selected part of the recording.
    TimeRange range;
    std::vector<CoreSummary> cores;
    /// Fastest kind first. Empty when nothing ran, or no kind is known.
    std::vector<KindShare> kindShares;
    SampleTotals samples;
    /// Those among `samples` that caught a waiting thread.
    SampleTotals waitingSamples;
    /// Busiest first.
    std::vector<ProcessSummary> processes;
    std::optional<ThreadTimes> threadTimes;
    std::optional<PreemptionCounts> preemptions;
};

Summary summarize(const Trace& trace, const Selection& selection);

/// The process to look at first: the recording's target, unless only others have data; or else the
/// busiest that is not the kernel. None when there is no process.
ProcessId mainProcess(const Trace& trace, const Summary& ofWholeTrace);

/// "MacBook Pro · macOS 15.2 · 8 P + 4 E cores · 6.00 s", leaving out what is not known.
std::string describeRecording(const Trace& trace);

/// "P 67 % · E 33 %"
std::string describeShares(const std::vector<KindShare>& shares);

/// "353 forced, 50 balanced, 1 yielded"
std::string describePreemptions(const PreemptionCounts& counts);

} // namespace corelane
