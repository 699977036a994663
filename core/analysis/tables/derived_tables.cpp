#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/overview/activity.h"
#include "core/analysis/overview/thermal.h"
#include "core/analysis/tables/model_tables.h"
#include "core/analysis/threads/run_queue.h"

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

struct Transition {
    Nanos time{};
    ProcessId process;
    std::string_view kind;
    std::string from;
    std::string to;
    Certainty certainty = Certainty::Recorded;
};

/// Follows one state of one process, or of the machine, through stretches in time order.
class StateFollower {
public:
    StateFollower(std::vector<Transition>& transitions, ProcessId process, std::string_view kind)
        : transitions_(transitions), process_(process), kind_(kind) {}

    /// The first state is no change.
    void enter(Nanos time, std::string_view state) {
        if (!state_.empty() && state != state_) {
            transitions_.push_back({time, process_, kind_, state_, std::string(state)});
        }
        state_ = state;
    }

private:
    std::vector<Transition>& transitions_;
    ProcessId process_;
    std::string_view kind_;
    std::string state_;
};

void addPolicyTransitions(const Trace& trace, ProcessId process, std::vector<Transition>& all) {
    constexpr std::array kClamps{"none", "maintenance", "background", "utility"};
    StateFollower nap(all, process, "app-nap");
    StateFollower background(all, process, "background-policy");
    StateFollower clamp(all, process, "qos-clamp");
    for (const PolicySpan& span : trace.policies[process]) {
        const char* napping = span.requestedOnly ? "nap requested" : "napping";
        nap.enter(span.range.start, span.policy.napping ? napping : "awake");
        background.enter(span.range.start, span.policy.background ? "background" : "normal");
        clamp.enter(span.range.start, kClamps[indexOf(span.policy.clamp)]);
    }
    if (trace.policies[process].empty()) {
        for (const auto& [time, isNapping] : recordedNapStates(trace, process)) {
            nap.enter(time, isNapping ? "napping" : "awake");
        }
    }
}

void addLifeCycleTransitions(const Trace& trace, std::vector<Transition>& all) {
    for (const SpanTrack& track : trace.tracks) {
        if (track.key.kind != SpanKind::LifeCycle) {
            continue;
        }
        std::vector<std::pair<Nanos, std::string_view>> starts;
        for (const SpanLane& lane : track.lanes) {
            for (const Span& span : lane.intervals()) {
                starts.emplace_back(span.start, trace.catalog.strings[span.name]);
            }
        }
        std::ranges::sort(starts);
        StateFollower period(all, track.key.process, "life-cycle");
        for (const auto& [time, name] : starts) {
            period.enter(time, name);
        }
    }
}

void addInferredNaps(const Trace& trace, const Progress& progress, std::vector<Transition>& all) {
    for (const Finding& finding : diagnose(trace, {}, {true, &progress}).findings) {
        if (finding.kind != FindingKind::AppNap || finding.certainty != Certainty::Inferred) {
            continue;
        }
        const auto add = [&](Nanos time, const char* from, const char* to) {
            if (time > trace.scheduled.start && time < trace.scheduled.end) {
                all.push_back({time, finding.process, "app-nap", from, to, Certainty::Inferred});
            }
        };
        add(finding.range.start, "awake", "napping");
        add(finding.range.end, "napping", "awake");
    }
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
    std::vector<Transition> all;
    for (const ProcessId process : trace.processes) {
        addPolicyTransitions(trace, process, all);
    }
    StateFollower heat(all, {}, "thermal");
    for (const ThermalPeriod& period : thermalPeriods(trace)) {
        heat.enter(period.range.start, trace.catalog.strings[period.state]);
    }
    addLifeCycleTransitions(trace, all);
    addInferredNaps(trace, progress, all);
    std::ranges::stable_sort(all, {}, &Transition::time);

    const auto table = std::make_shared<DataTable>(Schema::parse(
        "transitions",
        "time:event-time process kind:string from:string to:string certainty:string"));
    for (const Transition& change : all) {
        table->append(
            std::array{startCell(change.time), Value::of(ValueKind::Process, change.process),
                       table->localText(change.kind), table->localText(change.from),
                       table->localText(change.to), table->localText(nameOf(change.certainty))});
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
