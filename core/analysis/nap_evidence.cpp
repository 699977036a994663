#include "core/analysis/nap_evidence.h"

#include "core/analysis/activity.h"
#include "core/analysis/core_use.h"
#include "core/analysis/selection.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <set>

namespace corelane {
namespace {

/// Less than this, in cores, is the noise of a mostly idle process.
constexpr double kSmallestLoss = 0.05;
constexpr double kMostBusyForIdle = 0.2;

ThreadTimes timesIn(const Trace& trace, ProcessId process, TimeRange range) {
    return SelectionFilter(trace, {.range = range}).timesOf(process);
}

std::optional<double> coresUsed(const Trace& trace, ProcessId process, TimeRange range) {
    if (range.empty()) {
        return std::nullopt;
    }
    if (trace.hasScheduling() && range.clippedTo(trace.scheduled) == range) {
        return ratio(timesIn(trace, process, range).onCore(), range.length());
    }
    return monitoredCores(trace, process, range);
}

/// The cores that are faster than E cores. Empty on a machine that has no E cores to fall back on.
struct FastCores {
    std::vector<CoreId> cores;
    std::string name; ///< "P cores"

    explicit FastCores(const Trace& trace) {
        std::vector<std::string> labels;
        bool hasEfficiencyCores = false;
        for (const CoreGroup& group : coreGroups(trace)) {
            hasEfficiencyCores = hasEfficiencyCores || group.kind.tier() == CoreTier::Efficiency;
            if (group.kind.tier() > CoreTier::Efficiency) {
                cores.insert(cores.end(), group.cores.begin(), group.cores.end());
                labels.push_back(group.kind.label());
            }
        }
        cores.resize(hasEfficiencyCores ? cores.size() : 0);
        name = join(labels, " and ") + " cores";
    }
};

TimeRange around(Nanos moment) {
    return {std::max(moment - kFallTolerance, 0ns), moment + kFallTolerance};
}

Evidence priorityEvidence(const Trace& trace, const CapEpisode& episode, ProcessId process) {
    std::string who =
        fmt::format("{} of the {} threads that ran", episode.cappedThreads, episode.seenThreads);
    if (episode.cappedThreads == episode.seenThreads) {
        const bool everyThread = episode.seenThreads == trace.threadsOf[process].size();
        who = episode.seenThreads == 1 ? "Its only active thread"
                                       : fmt::format("All {} {}threads", episode.seenThreads,
                                                     everyThread ? "" : "active ");
    }
    if (episode.shape != CapShape::Fall) {
        return {who + " ran at priority 4", episode.range};
    }
    return {who + " fell to priority 4 together", around(episode.range.start)};
}

void addBalancing(const Trace& trace, const FastCores& fast, Finding& finding) {
    const TimeRange window = around(finding.range.start);
    std::set<ThreadId> threads;
    TimeRange span{window.end, window.start};
    for (const CoreId core : fast.cores) {
        for (const Preemption& preemption : trace.preemptions[core].balanced) {
            if (window.contains(preemption.time) &&
                trace.catalog[preemption.thread].process == finding.process) {
                threads.insert(preemption.thread);
                span = {std::min(span.start, preemption.time), std::max(span.end, preemption.time)};
            }
        }
    }
    if (threads.size() == 1) {
        finding.evidence.push_back({"1 thread was balanced off the " + fast.name, window});
    } else if (threads.size() > 1) {
        const Nanos within = std::chrono::ceil<std::chrono::milliseconds>(span.length() + 1ns);
        finding.evidence.push_back({fmt::format("{} were balanced off the {} within {} ms",
                                                threads.size(), fast.name, within / 1ms),
                                    {std::max(span.start - within, 0ns), span.end + within}});
    }
}

void addCoreUse(const Trace& trace, const FastCores& fast, Finding& finding) {
    const ThreadTimes times = timesIn(trace, finding.process, finding.range);
    const double onEfficiency =
        ratio(times.runningOn(CoreTier::Efficiency), times.in(ThreadState::Running));
    if (onEfficiency > 0) {
        finding.evidence.push_back(
            {formatPercent(onEfficiency) + " of its running time was on E cores", finding.range});
    }
    const double busy = busyShare(trace, fast.cores, finding.range);
    // A gap in a lane is idle time only if the table is whole, and has more than this process.
    const bool gapsAreIdle = !trace.lanesAreCutOff && trace.processes.size() > 1 &&
                             finding.range.clippedTo(trace.scheduled).length() >=
                                 finding.range.length() - kFallTolerance;
    if (fast.cores.empty() || !gapsAreIdle || busy > kMostBusyForIdle) {
        return;
    }
    const double queued = ratio(times.waitingForCore(), finding.range.length());
    if (queued >= kSmallestLoss) {
        finding.evidence.push_back(
            {fmt::format("{} sat idle while {:.1f} threads queued, on average", fast.name, queued),
             finding.range});
    }
    finding.ruledOut.push_back(fmt::format("Other processes: the {} were idle {} of the time",
                                           fast.name, formatPercent(1 - busy)));
}

void judgeHeat(const Trace& trace, Finding& finding) {
    Nanos nominal = 0ns;
    for (const ThermalSpan& span : trace.thermal) {
        const std::string_view state = trace.catalog.strings[span.state];
        if (state == "Nominal") {
            nominal += span.range.clippedTo(finding.range).length();
        } else if (state != "Unknown" && span.range.overlaps(finding.range)) {
            finding.alsoPossible.push_back(
                fmt::format("Heat may have added to it: the thermal state was {}. Heat does not "
                            "lower priorities, though.",
                            state));
            return;
        }
    }
    if (nominal >= finding.range.length() - kFallTolerance) {
        finding.ruledOut.emplace_back("Heat: the thermal state stayed Nominal");
    }
}

} // namespace

void measureEffect(const Trace& trace, TimeRange before, Finding& finding) {
    const std::optional<double> was = coresUsed(trace, finding.process, before);
    const std::optional<double> during = coresUsed(trace, finding.process, finding.range);
    if (!during) {
        return;
    }
    if (was && *was - *during >= kSmallestLoss) {
        const int decimals = *was < 1 ? 2 : 1;
        finding.cost = scaled(finding.range.length(), *was - *during);
        finding.effect = fmt::format("It went from {0:.{3}f} cores to {1:.{3}f} ({2}).", *was,
                                     *during, formatPercent(*during / *was), decimals);
    } else if (*during < kSmallestLoss) {
        finding.effect = "It used next to no CPU in that time.";
    } else {
        // The same number of slower cores is a loss too, but not one that core time can measure.
        const Nanos waiting = timesIn(trace, finding.process, finding.range).waitingForCore();
        finding.effect = fmt::format("It used {:.1f} cores in that time.", *during);
        if (ratio(waiting, finding.range.length()) >= kSmallestLoss) {
            finding.cost = waiting;
            finding.effect += " Its threads waited " + formatDuration(waiting) + " for a core.";
        }
    }
}

void gatherEvidence(const Trace& trace, const CapEpisode& episode, Finding& finding) {
    const FastCores fast(trace);
    finding.evidence.push_back(priorityEvidence(trace, episode, finding.process));
    if (episode.shape == CapShape::Fall) {
        addBalancing(trace, fast, finding);
    }
    judgeHeat(trace, finding);
    addCoreUse(trace, fast, finding);
    if (episode.mainThreadCapped && episode.cappedThreads > 1) {
        finding.ruledOut.emplace_back(
            "Background QoS on the workers: the main thread was capped too");
    }
}

} // namespace corelane
