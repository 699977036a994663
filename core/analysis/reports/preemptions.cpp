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

/// The preemptions of one thread by another.
struct PairFigures {
    Durations stays;
    /// How often each had which priority.
    std::map<std::pair<Priority, Priority>, std::uint64_t> priorities;

    void add(const Trace& trace, const QueueStay& stay, const Place& place) {
        const auto priorityAt = [&trace](ThreadId thread, Nanos time) {
            return thread ? trace.threadLanes[thread].at(time).value_or(ThreadInterval()).priority
                          : Priority::Unknown;
        };
        const Nanos time = stay.range.start;
        const Priority own = priorityAt(stay.thread, time);
        const Priority other = stay.cause.otherPriority;
        stays.add(stay.range.length(), place);
        ++priorities[{own == Priority::Unknown ? priorityAt(stay.thread, time - 1ns) : own,
                      other == Priority::Unknown ? priorityAt(stay.cause.other, time) : other}];
    }

    std::vector<Cell> usualPriorities() const {
        const auto [own, other] = std::ranges::max_element(priorities, {}, [](const auto& entry) {
                                      return entry.second;
                                  })->first;
        return {cellIf(own != Priority::Unknown, std::int64_t{numberOf(own)}),
                cellIf(other != Priority::Unknown, std::int64_t{numberOf(other)})};
    }
};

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
    std::map<std::pair<ThreadId, ThreadId>, PairFigures> byPair;
    forEachStay(trace, recorded ? selection.range : TimeRange(), [&](const QueueStay& stay) {
        if (stay.origin == QueueStay::Origin::Preempted && filter.has(stay.thread) &&
            filter.has(stay.from)) {
            const Place place{.moment = ThreadMoment{stay.thread, stay.range.start}};
            byReason[std::string(preemptionReasonOf(stay.cause))].add(stay.range.length(), place);
            byMove[moveOf(catalog, stay)].add(stay.range.length(), place);
            // A thread that is balanced off or yields is not pushed off by the one that follows.
            if (stay.cause.kind == CauseKind::Forced) {
                byPair[{stay.thread, stay.cause.other}].add(trace, stay, place);
            }
        }
    });

    Table pairs{"by_preemptor", "Who preempted whom",
                withFigures(joined(threadColumns(), {{"priority", "Priority"},
                                                     {"by_pid", ""},
                                                     {"by_tid", ""},
                                                     {"by", "Forced off by"},
                                                     {"by_priority", "Its priority"}}))};
    for (const auto& [threads, figures] : byPair) {
        const std::vector<Cell> priorities = figures.usualPriorities();
        addRow(pairs,
               joined(joined(threadCells(catalog, threads.first), {priorities.front()}),
                      joined(otherThreadCells(catalog, threads.second), {priorities.back()})),
               figures.stays);
    }

    Report report{tableOf({"rows", "By reason", withFigures({{"reason", "Reason"}})}, byReason),
                  pairs, tableOf({"by_move", "By move", withFigures({{"move", "Move"}})}, byMove)};
    report[0].caption = byReason.contains("balanced") ? explainBalancing() : "";
    report[1].caption = "The priorities are those that the two most often had.";
    if (std::ranges::any_of(byPair, [](const auto& pair) { return !pair.first.second; })) {
        report[1].caption +=
            " Where no thread is named, the recording does not say who took the core.";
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
