#include "core/analysis/inspection.h"

#include "core/analysis/explanations.h"
#include "core/analysis/summary.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

void add(Inspection& inspection, std::string label, std::string value) {
    if (!value.empty()) {
        inspection.fields.push_back({std::move(label), std::move(value)});
    }
}

std::string textOf(Priority priority) {
    return priority == Priority::Unknown ? "" : std::to_string(numberOf(priority));
}

void addWho(const Trace& trace, ThreadId thread, Inspection& inspection) {
    const Catalog& catalog = trace.catalog;
    add(inspection, "Thread", catalog.nameOf(thread));
    if (thread) {
        add(inspection, "Process", catalog.labelOf(catalog[thread].process));
        inspection.thread = catalog[thread].isIdle ? ThreadId() : thread;
    }
}

void addState(Inspection& inspection, std::string_view state, TimeRange range) {
    inspection.range = range;
    add(inspection, "State", fmt::format("{}, {}", state, formatDuration(range.length())));
    add(inspection, "From", formatTime(range.start, 1us));
}

/// The gap before interval `next`.
template <class LaneType>
TimeRange gapBefore(const Trace& trace, const LaneType& lane, std::size_t next) {
    const auto& intervals = lane.intervals();
    return {next == 0 ? 0ns : intervals[next - 1].end,
            next < intervals.size() ? intervals[next].start : trace.duration.value_or(0ns)};
}

CoreId nextCore(const Column<ThreadInterval>& intervals, std::size_t from) {
    constexpr std::size_t kLookAhead = 64;
    for (std::size_t i = from; i < std::min(intervals.size(), from + kLookAhead); ++i) {
        if (intervals[i].core) {
            return intervals[i].core;
        }
    }
    return {};
}

void addPriority(const Column<ThreadInterval>& intervals, std::size_t i, Inspection& inspection) {
    const Priority now = intervals[i].priority;
    const Priority before = i > 0 ? intervals[i - 1].priority : now;
    const bool changed = before != now && before != Priority::Unknown && now != Priority::Unknown;
    add(inspection, "Priority", changed ? textOf(before) + " → " + textOf(now) : textOf(now));
}

Inspection inspectMoment(const Trace& trace, const ThreadMoment& moment) {
    const Catalog& catalog = trace.catalog;
    const ThreadLane& lane = trace.threadLanes[moment.thread];
    const std::size_t i = lane.firstEndingAfter(moment.time);
    Inspection inspection;
    addWho(trace, moment.thread, inspection);
    if (lane.at(moment.time) == nullptr) {
        addState(inspection, "Not recorded", gapBefore(trace, lane, i));
        inspection.explanation = explainThreadGap(trace.threadLaneSource);
        return inspection;
    }

    const ThreadInterval& interval = lane.intervals()[i];
    const Cause cause = interval.cause ? catalog.causes[interval.cause] : Cause();
    const bool sampled = trace.threadLaneSource == LaneSource::Samples;
    addState(inspection, sampled ? "Running (sampled)" : nameOf(interval.state), interval.range());
    if (interval.core) {
        add(inspection, "On", catalog.labelOf(interval.core));
    }
    if (interval.state == ThreadState::Preempted) {
        const CoreId lost = cause.core || i == 0 ? cause.core : lane.intervals()[i - 1].core;
        add(inspection, "Left", lost ? catalog.labelOf(lost) : "");
    }
    add(inspection, "Why", describeCause(catalog, cause));
    addPriority(lane.intervals(), i, inspection);
    if (const CoreId next = nextCore(lane.intervals(), i); next && !isOnCore(interval.state)) {
        add(inspection, "Next ran on", catalog.labelOf(next));
    }
    add(inspection, "Heat", cause.thermallyThrottled ? "Throttled" : "");
    inspection.explanation =
        sampled ? explainSampled() : explainThreadInterval(catalog, moment.thread, interval, cause);
    return inspection;
}

Inspection inspectMoment(const Trace& trace, const CoreMoment& moment) {
    const CoreLane& lane = trace.coreLanes[moment.core];
    const bool sampled = trace.coreLaneSource == LaneSource::Samples;
    Inspection inspection;
    add(inspection, "Core", trace.catalog.labelOf(moment.core));
    const CoreInterval* interval = lane.at(moment.time);
    if (interval == nullptr) {
        const std::size_t next = lane.firstEndingAfter(moment.time);
        const bool known = !sampled && next > 0;
        addState(inspection, known ? "Idle" : "Not recorded", gapBefore(trace, lane, next));
        inspection.explanation = explainCoreGap(trace.coreLaneSource, next == 0);
        return inspection;
    }

    addWho(trace, interval->thread, inspection);
    std::string_view state = sampled ? "Running (sampled)" : "Running";
    if (interval->interrupt || interval->idle) {
        state = interval->interrupt ? "Handling an interrupt" : "Idle";
    }
    addState(inspection, state, interval->range());
    add(inspection, "Priority", textOf(interval->priority));
    if (interval->thread && !interval->idle) {
        const ThreadInterval* after = trace.threadLanes[interval->thread].at(interval->end);
        if (after != nullptr && after->start == interval->end && !isOnCore(after->state)) {
            const Cause cause = after->cause ? trace.catalog.causes[after->cause] : Cause();
            const std::string why = describeCause(trace.catalog, cause);
            add(inspection, "Then", why.empty() ? std::string(nameOf(after->state)) : why);
        }
    }
    inspection.explanation =
        sampled ? explainSampled() : explainCoreInterval(trace.catalog, *interval);
    return inspection;
}

} // namespace

Inspection inspect(const Trace& trace, const Moment& moment) {
    return std::visit([&trace](const auto& place) { return inspectMoment(trace, place); }, moment);
}

Inspection inspect(const Trace& trace, const Selection& selection) {
    const Summary summary = summarize(trace, selection);
    Inspection inspection;
    inspection.range = summary.range;
    if (selection.thread) {
        addWho(trace, selection.thread, inspection);
    } else {
        add(inspection, "Process",
            selection.process ? trace.catalog.labelOf(selection.process) : "All");
    }
    add(inspection, "Time",
        selection.hasRange() ? formatRange(summary.range) : "The whole recording");
    add(inspection, "Length", summary.range.empty() ? "" : formatDuration(summary.range.length()));

    std::optional<Nanos> cpu;
    bool inferred = false;
    for (const ProcessSummary& process : summary.processes) {
        cpu = process.cpu ? cpu.value_or(0ns) + *process.cpu : cpu;
        inferred = inferred || process.cpuCertainty == Certainty::Inferred;
    }
    if (cpu) {
        add(inspection, inferred ? "CPU, sampled" : "CPU",
            fmt::format("{}, or {:.2f} cores", formatDuration(*cpu),
                        ratio(*cpu, summary.range.length())));
    }
    add(inspection, "Ran on", describeShares(summary.kindShares));
    if (summary.threadTimes) {
        add(inspection, "Queued", formatDuration(summary.threadTimes->waitingForCore()));
    }
    add(inspection, "Preempted",
        summary.preemptions ? describePreemptions(*summary.preemptions) : "");
    add(inspection, "Samples", trace.samples.empty() ? "" : formatCount(summary.samples.count));
    return inspection;
}

} // namespace corelane
