#include "core/analysis/reports/tool_reports.h"

#include "core/analysis/overview/task_use.h"
#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/record/commands.h"

namespace corelane {
namespace {

void explainIfEmpty(Table& table, bool recorded, const std::string& what,
                    const std::string& source) {
    if (table.rows.empty()) {
        table.caption = recorded ? "The selection has no " + what + "."
                                 : "The input has no " + what + ". They come from " + source + ".";
    }
}

Table tasksTable(const Trace& trace, const Selection& selection) {
    Table table{"rows", "Tasks",
                joined(processColumns(), {{"cpu_ns", "CPU"},
                                          {"wakeups_per_s", "Wakeups/s"},
                                          {"idle_wakeups_per_s", "From idle/s"},
                                          {"energy_impact", "Energy impact"},
                                          {"p_core_share", "On P cores"},
                                          {"latency_tier", "Timer tier"},
                                          {"listed_ns", "Listed for"}})};
    const SelectionFilter filter(trace, selection);
    for (const TaskUse& use : taskUses(trace, selection.range)) {
        if (!filter.has(use.process)) {
            continue;
        }
        const std::optional<double> share = use.performanceShare.value();
        table.rows.push_back(
            {joined(processCells(trace.catalog, use.process),
                    {use.cpu, orNothing(use.interruptWakeups.value()),
                     orNothing(use.idleWakeups.value()), orNothing(use.energyImpact.value()),
                     share ? Cell(Share{*share}) : Cell(),
                     orNothing<std::int64_t>(use.highestLatencyTier), use.listed}),
             {.process = use.process}});
    }
    table.sortBy("cpu_ns");
    table.sortBy("energy_impact");
    table.caption = "Rates are means over the time for which powermetrics lists the task. Energy "
                    "impact has no unit. DEAD_TASKS stands for all processes that exited.";
    explainIfEmpty(table, trace.hasRowsOf(kPowerTasks.name), "tasks",
                   "`" + record::powermetricsCommand("tasks") + "`");
    sayUnfollowed(table, selection, {.threads = true, .cores = true});
    return table;
}

Table countersTable(const Trace& trace, const Selection& selection) {
    Table table{"counters",
                "Counters",
                {{"name", "Counter"},
                 {"mean", "Mean"},
                 {"min", "Lowest"},
                 {"max", "Highest"},
                 {"unit", "Unit"}}};
    for (const CounterTrack& counter : powerCounters(trace)) {
        TimeMean mean;
        std::vector<double> values;
        for (const auto& [range, value, row] : counter.readings()) {
            if (range.overlaps(selection.range)) {
                mean.add(value, range.clippedTo(selection.range).length());
                values.push_back(value);
            }
        }
        if (!values.empty()) {
            table.rows.push_back(
                {{counter.name(), orNothing(mean.value()), std::ranges::min(values),
                  std::ranges::max(values), counter.unit()}});
        }
    }
    explainIfEmpty(table, trace.hasRowsOf(kPowerCounters.name), "counters",
                   "`" + record::powermetricsCommand("cpu_power") + "`");
    sayUnfollowed(table, selection, {.process = true, .threads = true, .cores = true});
    return table;
}

} // namespace

bool hasPower(const Trace& trace) {
    return trace.hasRowsOf(kPowerTasks.name) || trace.hasRowsOf(kPowerCounters.name);
}

bool hasCallTotals(const Trace& trace) {
    return trace.hasRowsOf(kCallCounts.name);
}

bool hasLaunches(const Trace& trace) {
    return trace.hasRowsOf(kExecs.name);
}

bool hasRequests(const Trace& trace) {
    return hasTrack(trace, SpanKind::Request);
}

Report callTotalsReport(const Trace& trace, const Selection& selection) {
    return {callTotalsTable(trace, selection)};
}

Report powerReport(const Trace& trace, const Selection& selection) {
    return {tasksTable(trace, selection), countersTable(trace, selection)};
}

Table callTotalsTable(const Trace& trace, const Selection& selection) {
    Table table{
        "rows", "System calls",
        joined(
            joined<Table::Column>({{"name", "Name"}}, processColumns()),
            {{"count", "Count"}, {"errors", "Errors"}, {"total_ns", "Total"}, {"cpu_ns", "CPU"}})};
    const SelectionFilter filter(trace, selection);
    const Catalog& catalog = trace.catalog;
    const auto countIn = [](Value cell) {
        return cellIf(cell.isInteger(), Count{cell.bits});
    };
    trace.forEachRowOf(kCallCounts, [&](const RowRef& total) {
        if (const ProcessId process = total.process(catalog); filter.has(process)) {
            table.rows.push_back(
                {joined(joined({textOrNothing(total.text(kCallCounts["name"], catalog))},
                               processCells(catalog, process)),
                        {countIn(total[kCallCounts["calls"]]),
                         countIn(total[kCallCounts["errors"]]),
                         orNothing(lengthIn(total[kCallCounts["total"]])),
                         orNothing(lengthIn(total[kCallCounts["cpu"]]))}),
                 {.process = process}});
        }
    });
    table.sortBy("count");
    table.sortBy("total_ns");
    table.caption = "The calls have no times or threads, so only a process narrows them.";
    explainIfEmpty(table, hasCallTotals(trace), "counts of calls",
                   "dtruss, syscount and `strace -c`");
    return table;
}

Report launchesReport(const Trace& trace, const Selection& selection) {
    Table table{"rows",
                "Programs run",
                {{"time_ns", "Time"},
                 {"pid", "pid"},
                 {"parent_pid", "Parent"},
                 {"name", "Name"},
                 {"result", "Result"},
                 {"arguments", "Arguments"}}};
    const SelectionFilter filter(trace, selection);
    const Catalog& catalog = trace.catalog;
    const auto signedIn = [](Value cell) {
        return cellIf(!cell.isAbsent(), cell.signedInteger());
    };
    trace.forEachRowOf(kExecs, [&](const RowRef& exec) {
        const ProcessId process = exec.process(catalog);
        const std::optional<TimeRange> time = exec.range();
        if (filter.has(process) && (!time || selection.range.contains(time->start))) {
            table.rows.push_back(
                {{time ? Cell(Instant{time->start}) : Cell(),
                  processCells(catalog, process).front(), signedIn(exec[kExecs["parent-pid"]]),
                  textOrNothing(exec.text(kExecs["name"], catalog)),
                  signedIn(exec[kExecs["result"]]),
                  textOrNothing(exec.text(kExecs["arguments"], catalog))},
                 {.process = process}});
        }
    });
    explainIfEmpty(table, hasLaunches(trace), "starts of programs", "execsnoop");
    sayUnfollowed(table, selection, {.threads = true, .cores = true});
    return {table};
}

Report requestsReport(const Trace& trace, const Selection& selection) {
    Table table{"rows",
                "Spans",
                {{"service", "Service"},
                 {"name", "Span"},
                 {"start_ns", "Start"},
                 {"duration_ns", "Length"},
                 {"status", "Status"}}};
    const StringPool& strings = trace.catalog.strings;
    for (const SpanTrack& track : trace.tracks) {
        if (track.key.kind != SpanKind::Request) {
            continue;
        }
        for (const SpanLane& lane : track.lanes) {
            for (const Span& span : lane.intervals()) {
                if (selection.range.contains(span.start) ||
                    span.range().overlaps(selection.range)) {
                    table.rows.push_back(
                        {{textOrNothing(strings[track.key.name]), textOrNothing(strings[span.name]),
                          Instant{span.start}, span.range().length(),
                          textOrNothing(span.figures[0] == 1 ? "error" : "")},
                         {.range = span.range()}});
                }
            }
        }
    }
    table.sortBy("duration_ns");
    explainIfEmpty(table, hasRequests(trace), "spans", "OpenTelemetry, as OTLP JSON");
    sayUnfollowed(table, selection, {.process = true, .threads = true, .cores = true});
    return {table};
}

} // namespace corelane
