#include "core/analysis/findings/evidence.h"

#include "core/analysis/findings/qos_record.h"
#include "core/analysis/overview/activity.h"
#include "core/analysis/overview/core_use.h"
#include "core/analysis/overview/thermal.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <set>

namespace corelane {
namespace {

/// Less than this, in cores, is the noise of a mostly idle process.
constexpr double kSmallestLoss = 0.05;
constexpr double kMaxBusyForIdle = 0.2;
constexpr double kNearlyAll = 0.9;

std::optional<double> coresUsed(const Trace& trace, ProcessId process, TimeRange range) {
    if (range.empty()) {
        return std::nullopt;
    }
    if (trace.hasScheduling() &&
        trace.scheduledTimeIn(range) >= scaled(range.length(), kNearlyAll)) {
        return ratio(timesIn(trace, process, range).onCore(), trace.scheduledTimeIn(range));
    }
    if (trace.threadLaneSource == LaneSource::Samples && !isMonitored(trace, process)) {
        return ratio(timesIn(trace, process, range).onCore(), range.length());
    }
    return monitoredCores(trace, process, range);
}

TimeRange around(Nanos moment) {
    return {std::max(moment - kFallTolerance, 0ns), moment + kFallTolerance};
}

Evidence priorityEvidence(const Trace& trace, const CapEpisode& episode, ProcessId process) {
    std::string who =
        fmt::format("{} of the {} threads that ran", episode.cappedThreads, episode.seenThreads);
    if (episode.cappedThreads == episode.seenThreads) {
        const bool everyThread = episode.seenThreads == trace.threadsOf[process].size();
        const std::string all =
            episode.seenThreads == 2 ? "Both" : fmt::format("All {}", episode.seenThreads);
        who = episode.seenThreads == 1 ? "Its only active thread"
                                       : all + (everyThread ? " threads" : " active threads");
    }
    if (episode.shape != CapShape::Fall) {
        return {who + " ran at priority 4", episode.range};
    }
    return {who + " fell to priority 4 together", around(episode.range.start)};
}

void addBalancing(const Trace& trace, Finding& finding) {
    const CoreSpeeds speeds(trace);
    const TimeRange window = around(finding.range.start);
    std::set<ThreadId> threads;
    TimeRange span{window.end, window.start};
    for (const CoreId core : speeds.fastCores()) {
        const Column<Preemption>& balanced = trace.preemptions[core].balanced;
        const std::size_t end = firstFrom(balanced, window.end);
        for (std::size_t i = firstFrom(balanced, window.start); i < end; ++i) {
            if (const Preemption& preemption = balanced[i];
                trace.catalog[preemption.thread].process == finding.process) {
                threads.insert(preemption.thread);
                span = {std::min(span.start, preemption.time), std::max(span.end, preemption.time)};
            }
        }
    }
    if (threads.size() == 1) {
        finding.evidence.push_back({"1 thread was balanced off the " + speeds.fastName(), window});
    } else if (threads.size() > 1) {
        const Nanos within = std::chrono::ceil<std::chrono::milliseconds>(span.length() + 1ns);
        finding.evidence.push_back({fmt::format("{} were balanced off the {} within {} ms",
                                                threads.size(), speeds.fastName(), within / 1ms),
                                    {std::max(span.start - within, 0ns), span.end + within}});
    }
}

double slowShare(const Trace& trace, ProcessId process, TimeRange range) {
    const ThreadTimes times = timesIn(trace, process, range);
    return ratio(CoreSpeeds(trace).onSlow(times), times.in(ThreadState::Running));
}

/// Empty unless the process was busy before, and lost much of its share of the fast cores.
std::string describeMoveToSlowCores(const Trace& trace, TimeRange before, const Finding& finding) {
    constexpr double kSmallestMove = 0.2;
    constexpr double kMinBusy = 0.25;
    const double was = slowShare(trace, finding.process, before);
    const double during = slowShare(trace, finding.process, finding.range);
    if (during - was < kSmallestMove ||
        ratio(timesIn(trace, finding.process, before).onCore(), before.length()) < kMinBusy) {
        return {};
    }
    return fmt::format(" Its share on {} fell from {} to {}.", CoreSpeeds(trace).fastName(),
                       formatPercent(1 - was), formatPercent(1 - during));
}

} // namespace

bool seesOtherProcesses(const Trace& trace) {
    return trace.hasBusyTimes() && !trace.lanesAreCutOff && trace.processes.size() > 1;
}

void addCoreUse(const Trace& trace, Finding& finding) {
    const CoreSpeeds speeds(trace);
    const ThreadTimes times = timesIn(trace, finding.process, finding.range);
    if (const double slow = slowShare(trace, finding.process, finding.range); slow > 0) {
        finding.evidence.push_back(
            {formatPercent(slow) + " of its running time was on " + speeds.slowName(),
             finding.range});
    }
    const double busy = busyShare(trace, speeds.fastCores(), finding.range);
    const bool gapsAreIdle =
        seesOtherProcesses(trace) &&
        trace.scheduledTimeIn(finding.range) >= finding.range.length() - kFallTolerance;
    if (speeds.fastCores().empty() || !gapsAreIdle || busy > kMaxBusyForIdle) {
        return;
    }
    const double queued = ratio(times.waitingForCore(), finding.range.length());
    if (queued >= kSmallestLoss) {
        finding.evidence.push_back(
            {fmt::format("{} sat idle while {:.1f} threads queued, on average", speeds.fastName(),
                         queued),
             finding.range});
    }
    finding.ruledOut.push_back(fmt::format("Other processes: the {} were idle {} of the time",
                                           speeds.fastName(), formatPercent(1 - busy)));
}

HeatRecord heatIn(const Trace& trace, TimeRange range) {
    constexpr std::array<std::string_view, 3> kRaisedStates{"Fair", "Serious", "Critical"};
    HeatRecord heat;
    std::ptrdiff_t worst = -1;
    for (const ThermalPeriod& span : thermalPeriods(trace)) {
        const std::string_view state = trace.catalog.strings[span.state];
        const Nanos time = span.range.clippedTo(range).length();
        if (state == "Nominal") {
            heat.nominal += time;
        } else if (state != "Unknown" && time > 0ns) {
            heat.raised += time;
            const std::ptrdiff_t rank =
                std::ranges::find(kRaisedStates, state) - kRaisedStates.begin();
            heat.worst = rank > worst ? std::string(state) : heat.worst;
            worst = std::max(worst, rank);
        }
    }
    // An induced state overlaps the real one, and is the one in force.
    heat.nominal = std::min(heat.nominal, std::max(range.length() - heat.raised, 0ns));
    return heat;
}

void judgeHeat(const Trace& trace, Finding& finding) {
    const HeatRecord heat = heatIn(trace, finding.range);
    if (heat.raised > 0ns) {
        finding.alsoPossible.push_back(
            "Heat may have added to it: the thermal state was " + heat.worst + "." +
            (limitsPriority(finding.kind) ? " Heat does not lower priorities, though." : ""));
    } else if (heat.nominal > 0ns && heat.nominal >= finding.range.length() - kFallTolerance) {
        finding.ruledOut.emplace_back("Heat: the thermal state stayed Nominal");
    }
}

std::vector<Advice> adviceAgainstHeat() {
    return {{"Let the machine cool, clear its vents, and measure again. In the program, do less "
             "while the thermal state is raised.",
             "ProcessInfo.processInfo.thermalState"}};
}

bool measureEffect(const Trace& trace, TimeRange before, Finding& finding) {
    const std::optional<double> was = coresUsed(trace, finding.process, before);
    const std::optional<double> during = coresUsed(trace, finding.process, finding.range);
    if (!during) {
        return false;
    }
    if (was && *was - *during >= kSmallestLoss) {
        const int decimals = *was < 1 ? 2 : 1;
        finding.cost = scaled(finding.range.length(), *was - *during);
        finding.effect = fmt::format("It went from {0:.{3}f} cores to {1:.{3}f} ({2}).", *was,
                                     *during, formatPercent(*during / *was), decimals);
        return true;
    }
    if (*during < kSmallestLoss) {
        finding.effect = "It used next to no CPU in that time.";
        return false;
    }
    // The same number of slower cores is a loss too, but not one that core time can measure.
    const std::string move = describeMoveToSlowCores(trace, before, finding);
    const Nanos waiting = timesIn(trace, finding.process, finding.range).waitingForCore();
    finding.effect = fmt::format("It used {:.1f} cores in that time.{}", *during, move);
    if (ratio(waiting, finding.range.length()) >= kSmallestLoss) {
        finding.cost = waiting;
        finding.effect += " Its threads waited " + formatDuration(waiting) + " for a core.";
    }
    return !move.empty();
}

void gatherEvidence(const Trace& trace, const CapEpisode& episode, Finding& finding) {
    finding.evidence.push_back(priorityEvidence(trace, episode, finding.process));
    if (episode.shape == CapShape::Fall) {
        addBalancing(trace, finding);
    }
    judgeHeat(trace, finding);
    addCoreUse(trace, finding);
    if (episode.mainThreadCapped && episode.cappedThreads > 1) {
        finding.ruledOut.emplace_back(
            "Background QoS on the workers: the main thread was capped too");
    } else if (qosOfCappedThreads(trace, finding.process, episode.range) == QosRecord::Higher) {
        finding.ruledOut.emplace_back(
            "Background QoS: the QoS table has the threads at a higher one");
    }
}

} // namespace corelane
