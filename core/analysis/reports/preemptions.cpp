#include "core/analysis/findings/linux_advice.h"
#include "core/analysis/reports/durations.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/threads/run_queue.h"
#include "core/analysis/timeline/explanations.h"

namespace corelane {
namespace {

std::string moveOf(const Catalog& catalog, const QueueStay& stay) {
    if (!stay.from || !stay.to) {
        return "not recorded";
    }
    if (stay.from == stay.to) {
        return "same core";
    }
    const CoreKind& from = catalog[stay.from].kind;
    const CoreKind& to = catalog[stay.to].kind;
    return from.known() && to.known() ? from.label() + " to " + to.label() : "another core";
}

std::vector<Table::Column> withFigures(std::vector<Table::Column> columns) {
    return joined(std::move(columns),
                  {{"count", "Count"}, {"lost_ns", "Time lost"}, {"max_ns", "Longest"}});
}

void addRow(Table& table, std::vector<Cell> cells, const Durations& stays) {
    table.rows.push_back(
        {joined(std::move(cells), {stays.count(), stays.total(), stays.longest()}), stays.place()});
}

Table tableOf(Table table, const std::map<std::string, Durations>& groups) {
    for (const auto& [name, stays] : groups) {
        addRow(table, {name}, stays);
    }
    return table;
}

} // namespace

Report preemptionsReport(const Trace& trace, const Selection& selection) {
    const Catalog& catalog = trace.catalog;
    const SelectionFilter filter(trace, selection);
    const bool recorded = trace.hasPreemptions();
    std::map<std::string, Durations> byReason;
    std::map<std::string, Durations> byMove;
    std::map<std::pair<ThreadId, ThreadId>, Durations> byPair;
    forEachStay(trace, recorded ? selection.range : TimeRange(), [&](const QueueStay& stay) {
        if (stay.origin == QueueStay::Origin::Preempted && filter.has(stay.thread) &&
            filter.has(stay.from)) {
            const Place place{.moment = ThreadMoment{stay.thread, stay.range.start}};
            byReason[std::string(preemptionReasonOf(stay.cause))].add(stay.range.length(), place);
            byMove[moveOf(catalog, stay)].add(stay.range.length(), place);
            // A thread that is balanced off or yields is not pushed off by the one that follows.
            if (stay.cause.kind == CauseKind::Forced) {
                byPair[{stay.thread, stay.cause.other}].add(stay.range.length(), place);
            }
        }
    });

    Table pairs{"by_preemptor", "Who preempted whom",
                withFigures(joined(threadColumns(),
                                   {{"by_pid", ""}, {"by_tid", ""}, {"by", "Forced off by"}}))};
    for (const auto& [threads, stays] : byPair) {
        addRow(
            pairs,
            joined(threadCells(catalog, threads.first), otherThreadCells(catalog, threads.second)),
            stays);
    }
    Report report{tableOf({"rows", "By reason", withFigures({{"reason", "Reason"}})}, byReason),
                  pairs, tableOf({"by_move", "By move", withFigures({{"move", "Move"}})}, byMove)};
    report[0].caption = byReason.contains("balanced") ? explainBalancing() : "";
    if (std::ranges::any_of(byPair, [](const auto& pair) { return !pair.first.second; })) {
        report[1].caption =
            "Where no thread is named, the recording does not say who took the core.";
    }
    for (Table& table : report) {
        table.rankBy("count");
        if (table.rows.empty()) {
            table.caption =
                recorded ? "The selection has no such preemption." : explainNoThreadStates(trace);
        }
    }
    return withUntracedExplained(std::move(report), trace, selection);
}

} // namespace corelane
