#pragma once

#include "core/query/selection.h"

namespace corelane {

struct CoreSummary {
    CoreId core;
    /// With the selected threads. None unless the scheduler's tables record all of those.
    std::optional<Nanos> busy{};
    SampleTotals samples{};
};

struct ProcessSummary {
    ProcessId process;
    /// False when the scheduler's record is of other processes only.
    bool isTraced = true;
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

/// Whether the scheduler's record is of other processes than those selected.
bool selectsOnlyUntraced(const Trace& trace, const Selection& selection);

/// The process to look at first: the recording's target, unless only others have data; or else the
/// busiest that is neither the kernel nor the recorder. None when there is no process.
ProcessId mainProcess(const Trace& trace, const Summary& ofWholeTrace);

/// "MacBook Pro · macOS 15.2 · 8 P + 4 E cores · 6.00 s", leaving out what is not known.
std::string describeRecording(const Trace& trace);

/// "P 67 % · E 33 %"
std::string describeShares(const std::vector<KindShare>& shares);

/// "251 (251 ms)", or "300: 50 running (50.0 ms), 250 waiting (250 ms)".
std::string describeSamples(const Trace& trace, const Summary& summary);

/// "353 forced, 50 balanced, 1 yielded"
std::string describePreemptions(const PreemptionCounts& counts);

} // namespace corelane
