#include "core/analysis/overview/summary.h"

#include "core/analysis/overview/activity.h"
#include "core/analysis/overview/task_use.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

class Summarizer {
public:
    Summarizer(const Trace& trace, const Selection& selection)
        : trace_(trace),
          selection_(selection),
          filter_(trace, selection),
          samplesOnCore_(trace.catalog.cores().size()),
          samplesOfProcess_(trace.catalog.processes().size()),
          reportedCpu_(reportedCpuTimes(trace, selection.range)) {}

    Summary run() {
        summary_.range = selection_.range.clippedTo({0ns, trace_.duration.value_or(0ns)});
        countSamples();
        listCores();
        shareByKind();
        listProcesses();
        if (selectsOnlyUntraced(trace_, selection_)) {
            return std::move(summary_);
        }
        if (trace_.hasThreadStates()) {
            addThreadTimes();
        }
        if (trace_.hasPreemptions()) {
            countPreemptions();
        }
        return std::move(summary_);
    }

private:
    void countSamples() {
        // Each has a last entry for none.
        std::vector<SampleTotals> byCore(samplesOnCore_.size() + 1);
        std::vector<SampleTotals> byThread(trace_.catalog.threads().size() + 1);
        filter_.forEachSample([&](const Sample& sample) {
            if (sample.onCpu) {
                byCore[std::min(sample.core.index(), byCore.size() - 1)].add(sample);
                byThread[std::min(sample.thread.index(), byThread.size() - 1)].add(sample);
            } else {
                summary_.waitingSamples.add(sample);
            }
        });
        summary_.samples = summary_.waitingSamples;
        summary_.samples += byCore.back();
        for (const CoreId core : samplesOnCore_.ids()) {
            samplesOnCore_[core] = byCore[core.index()];
            summary_.samples += samplesOnCore_[core];
        }
        for (const ThreadId id : trace_.catalog.threads().ids()) {
            if (const Thread& thread = trace_.catalog[id]; thread.process && !thread.isIdle) {
                samplesOfProcess_[thread.process] += byThread[id.index()];
            }
        }
    }

    Nanos busyTime(CoreId core) const {
        const CoreLane& lane = trace_.coreLanes[core];
        if (filter_.has(ThreadId())) {
            return lane.shares(selection_.range)[CoreClassifier::kBusy];
        }
        Nanos busy = 0ns;
        lane.forEachIn(selection_.range, [&](const CoreInterval& interval) {
            if (!interval.idle && filter_.has(interval.thread)) {
                busy += interval.range().clippedTo(selection_.range).length();
            }
        });
        return busy;
    }

    /// Lanes that omit other processes still give the time of the traced one, if that is selected.
    bool knowsBusyTimes() const {
        return trace_.hasBusyTimes() ||
               (trace_.coreLanesOmitProcesses() && !filter_.has(ThreadId()) &&
                !selectsOnlyUntraced(trace_, selection_));
    }

    void listCores() {
        const bool isBusyKnown = knowsBusyTimes();
        for (const CoreId core : trace_.cores) {
            if (filter_.has(core)) {
                const auto busy = isBusyKnown ? std::optional(busyTime(core)) : std::nullopt;
                summary_.cores.push_back({core, busy, samplesOnCore_[core]});
            }
        }
    }

    double useOf(const CoreSummary& core) const {
        if (core.busy || trace_.coreLanesOmitProcesses()) {
            return static_cast<double>((core.busy ? *core.busy : busyTime(core.core)).count());
        }
        return static_cast<double>(core.samples.weight);
    }

    void shareByKind() {
        std::vector<KindShare> shares;
        double total = 0;
        for (const CoreGroup& group : coreGroups(trace_)) {
            double use = 0;
            for (const CoreSummary& core : summary_.cores) {
                if (trace_.catalog[core.core].kind == group.kind) {
                    use += useOf(core);
                }
            }
            shares.push_back({group.kind, use});
            total += use;
        }
        if (total > 0 && shares.front().kind.known()) {
            for (const KindShare& kind : shares) {
                summary_.kindShares.push_back({kind.kind, kind.share / total});
            }
        }
    }

    void measureCpu(ProcessSummary& entry) const {
        const bool wholeProcess = selection_.threads.empty() && !selection_.narrowsCores();
        if (trace_.threadLaneSource == LaneSource::RawArrivals &&
            trace_.catalog[entry.process].pid == kKernelPid) {
            return; // Its time cannot be told from idle time.
        }
        if (trace_.hasScheduling() && entry.isTraced) {
            entry.cpu = filter_.timesOf(entry.process).onCore();
            entry.cpuCertainty = Certainty::Recorded;
        } else if (entry.samples.count > 0 && trace_.weightUnit == WeightUnit::Nanoseconds) {
            entry.cpu = Nanos(entry.samples.weight);
            entry.cpuCertainty = Certainty::Inferred;
        } else if (wholeProcess) {
            entry.cpu = monitoredCpuTime(trace_, entry.process, selection_.range);
            entry.cpu = entry.cpu ? entry.cpu : reportedCpu_[entry.process];
            entry.cpuCertainty = entry.cpu ? Certainty::Recorded : Certainty::Unknown;
        }
    }

    void listProcesses() {
        for (const ProcessId process : trace_.processes) {
            if (filter_.has(process)) {
                const auto threads = static_cast<std::size_t>(std::ranges::count_if(
                    trace_.threadsOf[process], [this](ThreadId id) { return filter_.has(id); }));
                ProcessSummary entry{.process = process,
                                     .isTraced = isTraced(trace_, process),
                                     .threads = threads,
                                     .samples = samplesOfProcess_[process]};
                measureCpu(entry);
                summary_.processes.push_back(entry);
            }
        }
        // Where CPU use is not recorded, the number of calls, faults or signposts stands in for it.
        IdVector<ProcessId, std::size_t> spans(trace_.catalog.processes().size());
        for (const SpanTrack& track : trace_.tracks) {
            if (track.key.process) {
                spans[track.key.process] += track.lanes.front().intervals().size();
            }
        }
        std::ranges::stable_sort(summary_.processes, std::greater<>(),
                                 [&spans](const ProcessSummary& p) {
                                     return std::tuple(p.cpu.value_or(0ns), p.samples.weight,
                                                       p.isTraced, spans[p.process]);
                                 });
    }

    void addThreadTimes() {
        ThreadTimes& times = summary_.threadTimes.emplace();
        for (const ThreadId thread : trace_.threadLanes.ids()) {
            if (filter_.has(thread)) {
                times += filter_.timesOf(thread);
            }
        }
    }

    void countPreemptions() {
        PreemptionCounts& counts = summary_.preemptions.emplace();
        const auto count = [&](const ThreadInterval& interval) {
            if (interval.state != ThreadState::Preempted ||
                interval.start < selection_.range.start) {
                return;
            }
            const Cause cause = trace_.catalog.causeOf(interval.cause);
            if (filter_.has(cause.core)) {
                ++counterFor(counts, cause.kind);
            }
        };
        for (const ThreadId thread : trace_.threadLanes.ids()) {
            if (filter_.has(thread)) {
                trace_.threadLanes[thread].forEachIn(selection_.range, count);
            }
        }
    }

    static std::uint64_t& counterFor(PreemptionCounts& counts, CauseKind reason) {
        switch (reason) {
        case CauseKind::Forced:
            return counts.forced;
        case CauseKind::Balanced:
            return counts.balanced;
        case CauseKind::Yielded:
            return counts.yielded;
        default:
            return counts.unexplained;
        }
    }

    const Trace& trace_;
    const Selection& selection_;
    SelectionFilter filter_;
    IdVector<CoreId, SampleTotals> samplesOnCore_;
    IdVector<ProcessId, SampleTotals> samplesOfProcess_;
    IdVector<ProcessId, std::optional<Nanos>> reportedCpu_;
    Summary summary_;
};

std::string describeCores(const Trace& trace) {
    const std::vector<CoreGroup> groups = coreGroups(trace);
    if (groups.empty()) {
        return {};
    }
    std::vector<std::string> counts;
    for (const CoreGroup& group : groups) {
        const std::string kind = group.kind.known() ? " " + group.kind.label() : "";
        counts.push_back(fmt::format("{}{}", group.cores.size(), kind));
    }
    // Samples reveal only the cores that they were taken on.
    return join(counts, " + ") + (trace.cores.size() == 1 ? " core" : " cores") +
           (trace.coreLaneSource == LaneSource::Samples && trace.info.coreCount == 0 ? " seen"
                                                                                     : "");
}

} // namespace

Summary summarize(const Trace& trace, const Selection& selection) {
    return Summarizer(trace, selection).run();
}

bool selectsOnlyUntraced(const Trace& trace, const Selection& selection) {
    if (selection.threads.empty()) {
        return selection.process && !isTraced(trace, selection.process);
    }
    return std::ranges::all_of(selection.threads, [&trace](ThreadId thread) {
        const ProcessId process = trace.catalog[thread].process;
        return process && !isTraced(trace, process);
    });
}

ProcessId mainProcess(const Trace& trace, const Summary& ofWholeTrace) {
    const std::vector<ProcessSummary>& processes = ofWholeTrace.processes;
    if (trace.isFromOtherTools && !trace.info.target && processes.size() > 1) {
        return {}; // Such a file is about the whole machine.
    }
    const auto ran = [](const ProcessSummary& entry) {
        return entry.cpu > 0ns || entry.samples.count > 0;
    };
    const auto target = std::ranges::find(processes, trace.info.target, &ProcessSummary::process);
    if (target != processes.end() &&
        (ran(*target) || target->threads > 0 || !ran(processes.front()))) {
        return target->process;
    }
    // A recording of the whole machine is not about the programs that made it.
    constexpr std::array kRecorders{"sysmond", "DTServiceHub", "Instruments", "xctrace"};
    for (const ProcessSummary& entry : processes) {
        if (trace.catalog[entry.process].pid != kKernelPid &&
            std::ranges::count(kRecorders, trace.catalog.nameOf(entry.process)) == 0) {
            return entry.process;
        }
    }
    return processes.empty() ? ProcessId() : processes.front().process;
}

std::string describeRecording(const Trace& trace) {
    return joinWithDots({trace.info.device, trace.info.system, describeCores(trace),
                         trace.duration ? formatDuration(*trace.duration) : ""});
}

std::string describeShares(const std::vector<KindShare>& shares) {
    std::vector<std::string> parts;
    parts.reserve(shares.size());
    for (const KindShare& entry : shares) {
        const std::string label = entry.kind.known() ? entry.kind.label() : "unknown kind";
        parts.push_back(label + " " + formatPercent(entry.share));
    }
    return join(parts, " · ");
}

std::string describeSamples(const Trace& trace, const Summary& summary) {
    const auto weightOf = [&trace](std::uint64_t weight) {
        return trace.weightUnit == WeightUnit::Samples
                   ? ""
                   : " (" + formatWeight(weight, trace.weightUnit) + ")";
    };
    const SampleTotals& all = summary.samples;
    const SampleTotals& waiting = summary.waitingSamples;
    if (waiting.count == 0) {
        return formatCount(all.count) + weightOf(all.weight);
    }
    return fmt::format("{}: {} running{}, {} waiting{}", formatCount(all.count),
                       formatCount(all.count - waiting.count),
                       weightOf(all.weight - waiting.weight), formatCount(waiting.count),
                       weightOf(waiting.weight));
}

std::string describePreemptions(const PreemptionCounts& counts) {
    if (counts.unexplained > 0 && counts.unexplained == counts.total()) {
        return formatCount(counts.unexplained) + ", with no reason recorded";
    }
    std::string text = fmt::format("{} forced, {} balanced, {} yielded", formatCount(counts.forced),
                                   formatCount(counts.balanced), formatCount(counts.yielded));
    if (counts.unexplained > 0) {
        text += fmt::format(", {} unexplained", formatCount(counts.unexplained));
    }
    return text;
}

} // namespace corelane
