#include "core/analysis/reports/tool_reports.h"

#include "core/analysis/overview/task_use.h"
#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/record/commands.h"

namespace corelane {
namespace {

bool hasPower(const Trace& trace) {
    return !trace.tools.tasks.empty() || !trace.tools.counters.empty();
}

bool hasCallTotals(const Trace& trace) {
    return !trace.tools.callTotals.empty();
}

bool hasLaunches(const Trace& trace) {
    return !trace.tools.launches.empty();
}

bool hasRequests(const Trace& trace) {
    return hasTrack(trace, SpanKind::Request);
}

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
    table.sortBy("wakeups_per_s");
    table.caption = "Rates are means over the time for which powermetrics lists the task. Energy "
                    "impact has no unit. DEAD_TASKS stands for all processes that exited.";
    explainIfEmpty(table, !trace.tools.tasks.empty(), "tasks",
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
    for (const CounterSeries& counter : trace.tools.counters) {
        TimeMean mean;
        std::vector<double> values;
        for (const auto& [range, value] : counter.readings) {
            if (range.overlaps(selection.range)) {
                mean.add(value, range.clippedTo(selection.range).length());
                values.push_back(value);
            }
        }
        if (!values.empty()) {
            table.rows.push_back({{counter.name, orNothing(mean.value()), std::ranges::min(values),
                                   std::ranges::max(values), counter.unit}});
        }
    }
    explainIfEmpty(table, !trace.tools.counters.empty(), "counters",
                   "`" + record::powermetricsCommand("cpu_power") + "`");
    sayUnfollowed(table, selection, {.process = true, .threads = true, .cores = true});
    return table;
}

Report callTotalsReport(const Trace& trace, const Selection& selection) {
    return {callTotalsTable(trace, selection)};
}

} // namespace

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
    for (const CallTotal& total : trace.tools.callTotals) {
        if (filter.has(total.process)) {
            table.rows.push_back(
                {joined(joined({textOrNothing(trace.catalog.strings[total.name])},
                               processCells(trace.catalog, total.process)),
                        {Count{total.calls}, total.errors ? Cell(Count{*total.errors}) : Cell(),
                         orNothing(total.time), orNothing(total.cpu)}),
                 {.process = total.process}});
        }
    }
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
    for (const Launch& launch : trace.tools.launches) {
        if (filter.has(launch.process) &&
            (!launch.time || selection.range.contains(*launch.time))) {
            table.rows.push_back(
                {{launch.time ? Cell(Instant{*launch.time}) : Cell(),
                  numberOf(catalog[launch.process].pid),
                  launch.parent ? Cell(numberOf(*launch.parent)) : Cell(),
                  textOrNothing(catalog.strings[launch.name]), orNothing(launch.result),
                  textOrNothing(catalog.strings[launch.arguments])},
                 {.process = launch.process}});
        }
    }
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

std::span<const ToolReport> toolReports() {
    static constexpr std::array kReports{
        ToolReport{{"power", "Power", "The tasks and counters of powermetrics", powerReport},
                   hasPower},
        ToolReport{{"call-counts", "Call counts", "System calls that a tool only counted",
                    callTotalsReport},
                   hasCallTotals},
        ToolReport{
            {"execs", "Programs run", "The programs that execsnoop saw start", launchesReport},
            hasLaunches},
        ToolReport{{"spans", "Spans", "OpenTelemetry spans, longest first", requestsReport},
                   hasRequests},
    };
    return kReports;
}

} // namespace corelane
