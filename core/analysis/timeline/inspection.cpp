#include "core/analysis/timeline/inspection.h"

#include "core/analysis/overview/core_use.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/threads/run_queue.h"
#include "core/analysis/threads/wait_classifier.h"
#include "core/analysis/timeline/explanations.h"
#include "core/analysis/timeline/span_inspection.h"
#include "core/analysis/timeline/table_lanes.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

std::string textOf(Priority priority) {
    return priority == Priority::Unknown ? "" : std::to_string(numberOf(priority));
}

std::string describeCores(double cores) {
    return cores < 1 ? formatPercent(cores) + " of a core" : fmt::format("{:.2f} cores", cores);
}

/// A flame graph shows the running and the waiting ones apart.
std::string describeSampleCounts(const Summary& summary) {
    const std::uint64_t waiting = summary.waitingSamples.count;
    const std::string running = formatCount(summary.samples.count - waiting);
    return waiting == 0 ? running : running + " on CPU, " + formatCount(waiting) + " off CPU";
}

void addWho(const Trace& trace, ThreadId thread, Inspection& inspection) {
    const Catalog& catalog = trace.catalog;
    inspection.add("Thread", catalog.nameOf(thread));
    if (thread) {
        inspection.add("Process", catalog.labelOf(catalog[thread].process));
    }
}

void addState(Inspection& inspection, std::string_view state, TimeRange range) {
    inspection.range = range;
    inspection.add("State", fmt::format("{}, {}", state, formatDuration(range.length())));
    inspection.add("From", formatTime(range.start, 1us));
}

/// The gap before interval `next`.
template <class LaneType>
TimeRange gapBefore(const Trace& trace, const LaneType& lane, std::size_t next) {
    const auto& intervals = lane.intervals();
    return {next == 0 ? 0ns : intervals[next - 1].end,
            next < intervals.size() ? intervals[next].start : trace.duration.value_or(0ns)};
}

CoreId nextCore(const ThreadIntervals& intervals, std::size_t from) {
    constexpr std::size_t kLookAhead = 64;
    for (std::size_t i = from; i < std::min(intervals.size(), from + kLookAhead); ++i) {
        if (intervals[i].core) {
            return intervals[i].core;
        }
    }
    return {};
}

void addPriority(const ThreadIntervals& intervals, std::size_t i, Inspection& inspection) {
    const Priority now = intervals[i].priority;
    const Priority before = i > 0 ? intervals[i - 1].priority : now;
    const bool changed = before != now && before != Priority::Unknown && now != Priority::Unknown;
    inspection.add("Priority", changed ? textOf(before) + " → " + textOf(now) : textOf(now));
}

void addWakeUp(const Trace& trace, const Moment& moment, std::string label,
               Inspection& inspection) {
    const std::optional<QueueStay> stay = wakeUpOf(trace, moment);
    if (stay && stay->cause.kind != CauseKind::Unknown) {
        const std::string delay =
            stay->ran ? ", and ran " + formatDuration(stay->range.length()) + " later" : "";
        inspection.add(std::move(label), describeCause(trace.catalog, stay->cause) + delay);
    }
}

Inspection inspectMoment(const Trace& trace, const ThreadMoment& moment) {
    const Catalog& catalog = trace.catalog;
    const ThreadLane& lane = trace.threadLanes[moment.thread];
    const std::size_t i = lane.firstEndingAfter(moment.time);
    Inspection inspection;
    addWho(trace, moment.thread, inspection);
    for (const SpanKind kind : {SpanKind::ThreadNarrative, SpanKind::ActionNarrative}) {
        addNarratives(
            trace,
            {.process = catalog[moment.thread].process, .thread = moment.thread, .kind = kind},
            moment.time, inspection);
    }
    if (!lane.at(moment.time)) {
        addState(inspection, "Not recorded", gapBefore(trace, lane, i));
        inspection.explanation = explainThreadGap(trace.threadLaneSource);
        return inspection;
    }

    const ThreadInterval& interval = lane.intervals()[i];
    const Cause cause = catalog.causeOf(interval.cause);
    const bool sampled = trace.threadLaneSource == LaneSource::Samples;
    addState(inspection, sampled ? "Running (sampled)" : nameOf(interval.state), interval.range());
    if (interval.core) {
        inspection.add("On", catalog.labelOf(interval.core));
    }
    if (interval.state == ThreadState::Preempted) {
        const CoreId lost = cause.core || i == 0 ? cause.core : lane.intervals()[i - 1].core;
        inspection.add("Left", lost ? catalog.labelOf(lost) : "");
    }
    inspection.add("Why", describeCause(catalog, cause));
    if (interval.state == ThreadState::Blocked) {
        inspection.add("Waiting", describeWait(catalog, WaitClassifier(trace).classify(
                                                            moment.thread, interval)));
    }
    if (!isWaitingForCore(interval.state)) {
        addWakeUp(trace, moment, isOnCore(interval.state) ? "Before" : "Then", inspection);
    }
    addPriority(lane.intervals(), i, inspection);
    if (const CoreId next = nextCore(lane.intervals(), i); next && !isOnCore(interval.state)) {
        inspection.add("Next ran on", catalog.labelOf(next));
    }
    inspection.add("Heat", cause.thermallyThrottled ? "Throttled" : "");
    inspection.explanation =
        sampled ? explainSampled() : explainThreadInterval(catalog, moment.thread, interval, cause);
    return inspection;
}

Inspection inspectMoment(const Trace& trace, const CoreMoment& moment) {
    const CoreLane& lane = trace.coreLanes[moment.core];
    const bool sampled = trace.coreLaneSource == LaneSource::Samples;
    Inspection inspection;
    inspection.add("Core", trace.catalog.labelOf(moment.core));
    if (withheldTime(trace, {&moment.core, 1}, {moment.time, moment.time + 1ns}) > 0ns) {
        inspection.add("Withheld", "The system allowed no thread on this core");
    }
    addNarratives(trace, {.core = moment.core, .kind = SpanKind::CoreNarrative}, moment.time,
                  inspection);
    const std::optional<CoreInterval> interval = lane.at(moment.time);
    if (!interval) {
        const std::size_t next = lane.firstEndingAfter(moment.time);
        if (trace.coreLanesOmitProcesses()) {
            addState(inspection, "Not recorded", gapBefore(trace, lane, next));
            inspection.explanation = "No traced thread ran here. The core was idle, or ran a "
                                     "process that was not traced.";
            return inspection;
        }
        const bool covered =
            !trace.lanesAreCutOff && trace.scheduledTimeIn({moment.time, moment.time + 1ns}) > 0ns;
        const bool known = !sampled && next > 0 && covered;
        addState(inspection, known ? "Idle" : "Not recorded", gapBefore(trace, lane, next));
        inspection.explanation =
            covered ? explainCoreGap(trace.coreLaneSource, next == 0) : explainMissingRows();
        return inspection;
    }

    addWho(trace, interval->thread, inspection);
    std::string_view state = sampled ? "Running (sampled)" : "Running";
    if (interval->interrupt || interval->idle) {
        state = interval->interrupt ? "Handling an interrupt" : "Idle";
    }
    addState(inspection, state, interval->range());
    inspection.add("Priority", textOf(interval->priority));
    if (interval->thread && !interval->idle) {
        addWakeUp(trace, moment, "Before", inspection);
        const auto after = trace.threadLanes[interval->thread].at(interval->end);
        if (after && after->start == interval->end && !isOnCore(after->state)) {
            const Cause cause = trace.catalog.causeOf(after->cause);
            const std::string why = describeCause(trace.catalog, cause);
            inspection.add("Then", why.empty() ? std::string(nameOf(after->state)) : why);
        }
    }
    inspection.explanation =
        sampled ? explainSampled() : explainCoreInterval(trace.catalog, *interval);
    return inspection;
}

Inspection inspectMoment(const Trace& trace, const SpanMoment& moment) {
    return inspectSpan(trace, moment);
}

Inspection inspectMoment(const Trace& trace, const RowMoment& moment) {
    return inspectRow(trace, moment);
}

} // namespace

ThreadId threadAt(const Trace& trace, const Moment& moment) {
    if (const auto* onCore = std::get_if<CoreMoment>(&moment)) {
        const std::optional<CoreInterval> slice = trace.coreLanes[onCore->core].at(onCore->time);
        return slice && !slice->idle ? slice->thread : ThreadId();
    }
    if (const auto* span = std::get_if<SpanMoment>(&moment)) {
        return trace.tracks[span->track].key.thread;
    }
    const auto* row = std::get_if<RowMoment>(&moment);
    return row != nullptr ? RowRef(*row->table, row->row).thread()
                          : std::get<ThreadMoment>(moment).thread;
}

std::optional<Moment> neighbourOf(const Trace& trace, Moment moment, int direction) {
    if (const auto* row = std::get_if<RowMoment>(&moment)) {
        return neighbourOfRow(trace, *row, direction);
    }
    if (auto* span = std::get_if<SpanMoment>(&moment)) {
        const Column<Span>& spans = trace.tracks[span->track].lanes[span->lane].intervals();
        if (direction < 0 ? span->index == 0 : span->index + 1 == spans.size()) {
            return std::nullopt;
        }
        span->index = direction < 0 ? span->index - 1 : span->index + 1;
        span->time = spans[span->index].start;
        return moment;
    }
    const TimeRange range = inspect(trace, moment).range;
    const Nanos time = direction < 0 ? range.start - 1ns : range.end;
    std::visit([time](auto& place) { place.time = time; }, moment);
    return TimeRange{0ns, trace.duration.value_or(0ns)}.contains(time) ? std::optional(moment)
                                                                       : std::nullopt;
}

Inspection inspect(const Trace& trace, const Moment& moment) {
    return std::visit([&trace](const auto& place) { return inspectMoment(trace, place); }, moment);
}

Inspection inspectMark(const Mark& mark) {
    Inspection inspection;
    inspection.range = mark.range;
    inspection.add("Mark", mark.name);
    inspection.add(mark.range.empty() ? "At" : "From", formatTime(mark.range.start, 1us));
    inspection.add("Length", mark.range.empty() ? "" : formatDuration(mark.range.length()));
    inspection.add("Note", mark.note);
    return inspection;
}

Inspection inspect(const Trace& trace, const Selection& selection) {
    const Summary summary = summarize(trace, selection);
    Inspection inspection;
    inspection.range = summary.range;
    if (const ThreadId thread = selection.onlyThread()) {
        addWho(trace, thread, inspection);
    } else if (!selection.threads.empty()) {
        inspection.add("Threads", describeThreads(trace, selection));
    } else {
        inspection.add("Process",
                       selection.process ? trace.catalog.labelOf(selection.process) : "All");
    }
    inspection.add("Time",
                   selection.hasRange() ? formatRange(summary.range) : "The whole recording");
    inspection.add("Length", summary.range.empty() ? "" : formatDuration(summary.range.length()));

    std::optional<Nanos> cpu;
    bool inferred = false;
    for (const ProcessSummary& process : summary.processes) {
        cpu = process.cpu ? cpu.value_or(0ns) + *process.cpu : cpu;
        inferred = inferred || process.cpuCertainty == Certainty::Inferred;
    }
    if (cpu) {
        inspection.add(inferred ? "CPU, sampled" : "CPU",
                       formatDuration(*cpu) + ", or " +
                           describeCores(ratio(*cpu, trace.scheduledTimeIn(summary.range))));
    }
    inspection.add("Ran on", describeShares(summary.kindShares));
    if (summary.threadTimes && !selection.narrowsCores()) {
        inspection.add("Runnable", formatDuration(summary.threadTimes->waitingForCore()));
    }
    inspection.add("Preempted",
                   summary.preemptions ? describePreemptions(*summary.preemptions) : "");
    inspection.add("Samples", trace.samples.empty() ? "" : describeSampleCounts(summary));
    return inspection;
}

} // namespace corelane
