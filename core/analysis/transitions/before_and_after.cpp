#include "core/analysis/transitions/before_and_after.h"

#include "core/analysis/overview/activity.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/stacks/function_tables.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/analysis/threads/run_queue.h"
#include "core/analysis/transitions/steady_levels.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// Each is empty where the recording does not say.
using SideFigures = std::vector<std::pair<std::string, std::string>>;

std::string describeCoresUsed(const Trace& trace, ProcessId process, const Summary& summary) {
    std::optional<double> cores;
    if (trace.threadLaneSource == LaneSource::None && process) {
        cores = monitoredCores(trace, process, summary.range);
    }
    const Nanos length = trace.scheduledTimeIn(summary.range);
    for (const ProcessSummary& entry : summary.processes) {
        if (entry.isTraced && length > 0ns &&
            (entry.cpu || trace.weightUnit == WeightUnit::Nanoseconds)) {
            cores = cores.value_or(0) + ratio(entry.cpu.value_or(0ns), length);
        }
    }
    return cores ? fmt::format("{:.2f}", *cores) : "";
}

SideFigures figuresOfSide(const Trace& trace, ProcessId process, TimeRange range) {
    const Summary summary = summarize(trace, {.range = range, .process = process});
    const Nanos length = trace.scheduledTimeIn(range);
    const Priority priority = process ? usualPriority(trace, process, range) : Priority::Unknown;
    return {{"Length", formatDuration(range.length())},
            {"Cores used", describeCoresUsed(trace, process, summary)},
            {"Ran on", describeShares(summary.kindShares)},
            {"Runnable threads",
             summary.threadTimes && length > 0ns
                 ? fmt::format("{:.2f}", ratio(summary.threadTimes->waitingForCore(), length))
                 : ""},
            {"Priority", priority == Priority::Unknown ? "" : std::to_string(numberOf(priority))},
            {"Preemptions",
             summary.preemptions && length > 0ns ? formatCount(summary.preemptions->total()) : ""}};
}

Table figuresAround(const Trace& trace, const Transition& change) {
    Table table{"rows",
                describeTransition(change),
                {{"figure", "Figure"}, {"before", "Before"}, {"after", "After"}}};
    const SideFigures before = figuresOfSide(trace, change.process, change.before);
    const SideFigures after = figuresOfSide(trace, change.process, change.after);
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (!before[i].second.empty() || !after[i].second.empty()) {
            table.rows.push_back({{before[i].first, textOrNothing(before[i].second),
                                   textOrNothing(after[i].second)}});
        }
    }
    table.caption =
        joinWithDots({change.process ? trace.catalog.labelOf(change.process) : "The machine",
                      formatTime(change.time), std::string(nameOf(change.certainty))});
    return table;
}

Table balancedOffAt(const Trace& trace, const Transition& change) {
    // The preemptions that a change causes are what first shows it, or follow within a quantum.
    const TimeRange moment{change.time - 1ms, std::min(change.time + 20ms, change.after.end)};
    const SelectionFilter filter(trace, {.process = change.process});
    const Catalog& catalog = trace.catalog;
    const auto labelOf = [&catalog](CoreId core) {
        return textOrNothing(core ? catalog.labelOf(core) : "");
    };
    std::vector<QueueStay> stays;
    std::set<ThreadId> seen;
    forEachStay(trace, trace.hasPreemptions() ? moment : TimeRange(), [&](const QueueStay& stay) {
        if (stay.cause.kind == CauseKind::Balanced && filter.has(stay.thread) &&
            seen.insert(stay.thread).second) {
            stays.push_back(stay);
        }
    });
    std::ranges::sort(stays, {}, [&catalog](const QueueStay& stay) {
        return std::pair(stay.range.start, catalog[stay.thread].tid);
    });
    Table table{
        "balanced",
        countOf(stays.size(), "thread") + " balanced off at that moment",
        {{"thread", "Thread"}, {"tid", ""}, {"time_ns", ""}, {"from", "From"}, {"to", "To"}}};
    for (const QueueStay& stay : stays) {
        table.rows.push_back(
            {{catalog.nameOf(stay.thread), Code{numberOf(catalog[stay.thread].tid)},
              Instant{stay.range.start}, labelOf(stay.from), labelOf(stay.to)},
             {.moment = ThreadMoment{stay.thread, stay.range.start}}});
    }
    return table;
}

/// Those whose own share changed by more than the luck of sampling explains.
Table changedFunctions(const std::shared_ptr<const Trace>& trace, const Transition& change) {
    constexpr std::size_t kMaxFunctions = 6;
    constexpr double kMinChange = 0.01;
    Table table{"functions",
                "Frames that changed",
                {{"name", "Function"}, {"before", "Before"}, {"after", "After"}}};
    if (!hasSamplesIn(*trace, SampleSet::OnCpu) || !trace->sampling.hasTimes) {
        return table;
    }
    ShapeCache cache;
    const StackProfile profile = profileStacks(
        {.subject = {trace, {.range = change.after, .process = change.process}},
         .baseline = Side{trace, {.range = change.before, .process = change.process}}},
        cache);
    if (!profile.comparison || profile.tree.totalOf(CallTree::kRoot).weight == 0 ||
        profile.comparison->before().totalOf(CallTree::kRoot).weight == 0) {
        table.caption = "One side has no samples, so no frames are compared.";
        return table;
    }
    const Table all = topFunctions(profile).table;
    for (const Table::Row& row : all.rows) {
        const auto share = [&](std::string_view key) {
            return numberIn(all.cellOf(row, key)).value_or(0);
        };
        if (table.rows.size() < kMaxFunctions &&
            std::abs(share("self_change")) > std::max(share("self_margin"), kMinChange)) {
            table.rows.push_back({{all.cellOf(row, "name"), all.cellOf(row, "self_before"),
                                   all.cellOf(row, "self_after")}});
        }
    }
    table.caption = table.rows.empty()
                        ? "The same frames ran before and after, as far as the samples tell."
                        : "Each function's own share of the samples.";
    return table;
}

} // namespace

Report beforeAndAfter(const std::shared_ptr<const Trace>& trace, const Transition& transition) {
    return {figuresAround(*trace, transition), balancedOffAt(*trace, transition),
            changedFunctions(trace, transition)};
}

} // namespace corelane
