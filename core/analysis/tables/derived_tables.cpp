#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/tables/model_tables.h"
#include "core/analysis/threads/run_queue.h"
#include "core/analysis/transitions/transitions.h"

namespace corelane {
namespace {

using Stays = std::vector<QueueStay>;

/// Puts the stays in time order, and adds the columns that preemptions and wakeups share.
std::shared_ptr<ComputedTable> stayTable(const Trace& trace, std::string name, std::string column,
                                         std::string_view (*wordFor)(const Cause&),
                                         const std::shared_ptr<Stays>& stays) {
    std::ranges::sort(*stays, {}, [&trace](const QueueStay& stay) {
        return std::pair(stay.range.start, trace.catalog[stay.thread].tid);
    });
    auto table = std::make_shared<ComputedTable>(std::move(name), stays->size());
    table->addRange([stays](std::size_t row) { return (*stays)[row].range; });
    table->addThread(trace.catalog, [stays](std::size_t row) { return (*stays)[row].thread; });
    std::map<std::string_view, Value> words;
    for (const QueueStay& stay : *stays) {
        const auto [entry, isNew] = words.try_emplace(wordFor(stay.cause));
        entry->second = isNew ? table->word(entry->first) : entry->second;
    }
    table->add(std::move(column), "string", [stays, words, wordFor](std::size_t row) {
        return words.at(wordFor((*stays)[row].cause));
    });
    return table;
}

} // namespace

ModelTable preemptionsTable(const Trace& trace, const Progress&) {
    const auto stays = std::make_shared<Stays>();
    forEachStay(trace, trace.hasPreemptions() ? TimeRange::everything() : TimeRange(),
                [&stays](const QueueStay& stay) {
                    if (stay.origin == QueueStay::Origin::Preempted) {
                        stays->push_back(stay);
                    }
                });
    const auto table = stayTable(trace, "preemptions", "reason", preemptionReasonOf, stays);
    table->addCore(trace.catalog, [stays](std::size_t row) { return (*stays)[row].from; });
    table->add("next-core", "core",
               [stays](std::size_t row) { return Value::of(ValueKind::Core, (*stays)[row].to); });
    // A thread that is balanced off or yields is not pushed off by the one that follows.
    table->add("preemptor", "thread", [stays](std::size_t row) {
        const Cause& cause = (*stays)[row].cause;
        return Value::of(ValueKind::Thread,
                         cause.kind == CauseKind::Forced ? cause.other : ThreadId());
    });
    return table;
}

ModelTable wakeupsTable(const Trace& trace, const Progress&) {
    const auto stays = std::make_shared<Stays>();
    for (const ThreadId thread : trace.threadLanes.ids()) {
        if (!trace.catalog[thread].isIdle) {
            forEachWakeup(trace, thread, TimeRange::everything(),
                          [&stays](const QueueStay& stay) { stays->push_back(stay); });
        }
    }
    const auto table = stayTable(trace, "wakeups", "source", wakeupSourceOf, stays);
    table->addCore(trace.catalog, [stays](std::size_t row) { return (*stays)[row].to; });
    table->add("waker", "thread", [stays](std::size_t row) {
        const Cause& cause = (*stays)[row].cause;
        return Value::of(ValueKind::Thread,
                         cause.kind == CauseKind::WokenByThread ? cause.other : ThreadId());
    });
    table->add("is-timed", "boolean",
               [stays](std::size_t row) { return flagCell((*stays)[row].ran); });
    return table;
}

ModelTable transitionsTable(const Trace& trace, const Progress& progress) {
    const auto table = std::make_shared<DataTable>(Schema::parse(
        "transitions",
        "time:event-time process kind:string from:string to:string certainty:string"));
    for (const Transition& change : stateHistoryOf(trace, progress).transitions) {
        table->append(
            std::array{startCell(change.time), Value::of(ValueKind::Process, change.process),
                       table->localText(nameOf(change.kind)), table->localText(change.from),
                       table->localText(change.to), table->localText(nameOf(change.certainty))});
    }
    return table;
}

ModelTable marksTable(const Trace& trace, const Progress&) {
    const auto table = std::make_shared<DataTable>(
        Schema::parse("marks", "start:start-time duration name:string note:string"));
    for (const Mark& mark : trace.annotations.marks) {
        table->append(std::array{startCell(mark.range.start), lengthCell(mark.range.length()),
                                 table->localText(mark.name), table->localText(mark.note)});
    }
    return table;
}

ModelTable findingsTable(const Trace& trace, const Progress& progress) {
    const auto table = std::make_shared<DataTable>(
        Schema::parse("findings", "start:start-time end:start-time duration process kind:string "
                                  "certainty:string cost:duration title:string stack:backtrace"));
    for (const Finding& finding : diagnose(trace, {}, {false, &progress}).findings) {
        table->append(std::array{
            startCell(finding.range.start), startCell(finding.range.end),
            lengthCell(finding.range.length()), Value::of(ValueKind::Process, finding.process),
            table->localText(nameOf(finding.kind)), table->localText(nameOf(finding.certainty)),
            lengthCell(finding.cost), table->localText(finding.title),
            Value::of(ValueKind::Stack, finding.stack)});
    }
    return table;
}

} // namespace corelane
