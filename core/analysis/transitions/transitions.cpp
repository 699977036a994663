#include "core/analysis/transitions/transitions.h"

#include "core/analysis/findings/demand.h"
#include "core/analysis/findings/survey.h"
#include "core/analysis/overview/platform.h"
#include "core/analysis/overview/thermal.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/analysis/transitions/steady_levels.h"
#include "core/model/tracks/span_lookup.h"

#include <fmt/format.h>

namespace corelane {
namespace {

struct TransitionWords {
    std::string_view name;
    std::string_view heading;
};

/// In the order of TransitionKind.
constexpr auto kTransitionWords = std::to_array<TransitionWords>({{"app-nap", "App Nap"},
                                                                  {"background-policy", "Policy"},
                                                                  {"qos-clamp", "QoS clamp"},
                                                                  {"thermal", "Heat"},
                                                                  {"priority", "Priority"},
                                                                  {"core-kind", "Cores"},
                                                                  {"life-cycle", "Life cycle"}});

/// Follows one state of one process, or of the machine, through stretches in time order.
class StateFollower {
public:
    StateFollower(std::vector<Transition>& transitions, ProcessId process, TransitionKind kind)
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
    TransitionKind kind_;
    std::string state_;
};

/// Gathers the transitions of one process.
class ProcessFollower {
public:
    ProcessFollower(const Trace& trace, ProcessId process, std::vector<Transition>& all)
        : trace_(trace), process_(process), all_(all) {}

    void addPolicies() const {
        constexpr std::array kClamps{"none", "maintenance", "background", "utility"};
        StateFollower nap(all_, process_, TransitionKind::AppNap);
        StateFollower background(all_, process_, TransitionKind::BackgroundPolicy);
        StateFollower clamp(all_, process_, TransitionKind::QosClamp);
        for (const PolicySpan& span : trace_.policies[process_]) {
            const char* napping = span.requestedOnly ? "nap requested" : "napping";
            nap.enter(span.range.start, span.policy.napping ? napping : "awake");
            background.enter(span.range.start, span.policy.background ? "background" : "normal");
            clamp.enter(span.range.start, kClamps[indexOf(span.policy.clamp)]);
        }
    }

    /// What the kernel did not record. An end of what is known of the process is no change.
    void addEpisodes(std::span<const Finding* const> findings, const StateStrip& strip) const {
        for (const Finding* finding : findings) {
            const bool isNap = finding->kind == FindingKind::AppNap;
            const bool isInferred = finding->certainty == Certainty::Inferred;
            if ((!isNap && finding->kind != FindingKind::BackgroundPolicy) || strip.empty() ||
                finding->range.empty() || (!isInferred && !trace_.policies[process_].empty())) {
                continue;
            }
            const TimeRange known =
                isInferred && isNap ? extentOfLanes(trace_, process_)
                                    : TimeRange{strip.front().range.start, strip.back().range.end};
            const TransitionKind kind =
                isNap ? TransitionKind::AppNap : TransitionKind::BackgroundPolicy;
            const char* free = isNap ? "awake" : "normal";
            const char* held = isNap ? "napping" : "background";
            if (finding->range.start > known.start) {
                all_.push_back(
                    {finding->range.start, process_, kind, free, held, finding->certainty});
            }
            if (finding->range.end < known.end) {
                all_.push_back(
                    {finding->range.end, process_, kind, held, free, finding->certainty});
            }
        }
    }

    void addLifeCycle() const {
        std::vector<std::pair<Nanos, std::string_view>> starts;
        if (const SpanTrack* track =
                trackOf(trace_, {.process = process_, .kind = SpanKind::LifeCycle})) {
            forEachStartingIn(
                *track, TimeRange::everything(), [&](const Span& span, std::size_t, std::size_t) {
                    starts.emplace_back(span.start, trace_.catalog.strings[span.name]);
                });
        }
        std::ranges::sort(starts);
        StateFollower period(all_, process_, TransitionKind::LifeCycle);
        for (const auto& [time, name] : starts) {
            period.enter(time, name);
        }
    }

    void addSuspensions(std::span<const TimeRange> suspensions) const {
        const std::string suspended(kSuspendedPeriod);
        for (const TimeRange range : suspensions) {
            if (range.start > trace_.events[0].time) {
                all_.push_back(
                    {range.start, process_, TransitionKind::LifeCycle, "Running", suspended});
            }
            const bool isCutOff =
                range.end >=
                    std::min(trace_.events[trace_.events.size() - 1].time, trace_.range().end) ||
                std::ranges::count(trace_.lost, range.end, &TimeRange::start) > 0;
            if (!isCutOff) {
                all_.push_back(
                    {range.end, process_, TransitionKind::LifeCycle, suspended, "Running"});
            }
        }
    }

    void addLevels(const SteadyLevels& levels, const CoreSpeeds& speeds) const {
        const auto priorityIn = [this](TimeRange range) {
            return std::to_string(numberOf(usualPriority(trace_, process_, range)));
        };
        for (const LevelChange& change : levels.priority) {
            all_.push_back(
                {change.time, process_, TransitionKind::Priority,
                 priorityIn(change.before.clippedTo({change.before.end - 1s, change.time})),
                 priorityIn(change.after.clippedTo({change.time, change.time + 1s}))});
        }
        for (const LevelChange& change : levels.coreKind) {
            const std::string fast = "mostly " + speeds.fastName();
            const bool isExact =
                trace_.hasScheduling() && !trace_.cores.empty() &&
                trace_.catalog[trace_.cores.front()].kindCertainty == Certainty::Recorded;
            all_.push_back({change.time, process_, TransitionKind::CoreKind,
                            change.rises ? speeds.slowName() : fast,
                            change.rises ? fast : speeds.slowName(),
                            isExact ? Certainty::Recorded : Certainty::Inferred});
        }
    }

private:
    const Trace& trace_;
    ProcessId process_;
    std::vector<Transition>& all_;
};

/// Instruments' readings are a second or more apart, so a longer recording gets longer sides.
void addSides(const Trace& trace, std::vector<Transition>& transitions) {
    const Nanos reach = trace.threadLaneSource == LaneSource::None ? 5s : 1s;
    std::map<std::pair<ProcessId, TransitionKind>, Transition*> latest;
    for (Transition& change : transitions) {
        change.before = {std::max(change.time - reach, 0ns), change.time};
        change.after = {change.time, std::min(change.time + reach, trace.duration.value_or(0ns))};
        if (Transition* earlier = std::exchange(latest[{change.process, change.kind}], &change)) {
            change.before.start = std::max(change.before.start, earlier->time);
            earlier->after.end = std::min(earlier->after.end, change.time);
        }
    }
}

} // namespace

std::string_view nameOf(TransitionKind kind) {
    return kTransitionWords[indexOf(kind)].name;
}

bool Transition::isRoutine() const {
    const auto holdsBack = [](const std::string& period) {
        return period == kSuspendedPeriod || period == "Background";
    };
    return kind == TransitionKind::LifeCycle && !holdsBack(from) && !holdsBack(to);
}

std::string describeTransition(const Transition& transition) {
    return fmt::format("{}: {} → {}", kTransitionWords[indexOf(transition.kind)].heading,
                       transition.from, transition.to);
}

const StateStrip& StateHistory::stripOf(ProcessId process) const {
    static const StateStrip unknown;
    const auto found = strips.find(process);
    return found == strips.end() ? unknown : found->second;
}

StateHistory stateHistoryOf(const Trace& trace, const Diagnosis& diagnosis,
                            const Progress& progress) {
    std::map<ProcessId, std::vector<const Finding*>> findings;
    for (const std::vector<Finding>* list : {&diagnosis.findings, &diagnosis.minor}) {
        for (const Finding& finding : *list) {
            findings[finding.process].push_back(&finding);
        }
    }
    const std::map<ProcessId, std::vector<TimeRange>> suspensions = suspensionsIn(trace);
    const CoreSpeeds speeds(trace);
    const Platform platform = platformOf(trace);

    StateHistory history;
    for (const ProcessId process : trace.processes) {
        progress.throwIfCancelled();
        const SteadyLevels levels = trace.catalog[process].pid == kKernelPid
                                        ? SteadyLevels()
                                        : steadyLevelsOf(trace, process, speeds);
        const StateEvidence evidence{platform, itemsOf(findings, process),
                                     itemsOf(suspensions, process), levels.unrestricted};
        StateStrip strip = stateStripOf(trace, process, evidence);
        const ProcessFollower follower(trace, process, history.transitions);
        follower.addPolicies();
        follower.addEpisodes(evidence.findings, strip);
        follower.addLifeCycle();
        follower.addSuspensions(evidence.suspensions);
        follower.addLevels(levels, speeds);
        if (!strip.empty()) {
            history.strips.emplace(process, std::move(strip));
        }
    }
    StateFollower heat(history.transitions, {}, TransitionKind::Thermal);
    for (const ThermalPeriod& period : thermalPeriods(trace)) {
        heat.enter(period.range.start, trace.catalog.strings[period.state]);
    }
    std::ranges::stable_sort(history.transitions, {}, [](const Transition& change) {
        return std::pair(change.time, change.kind);
    });
    addSides(trace, history.transitions);
    return history;
}

StateHistory stateHistoryOf(const Trace& trace, const Progress& progress) {
    return stateHistoryOf(trace, diagnose(trace, {}, {.progress = &progress}), progress);
}

std::vector<Transition> selectedTransitions(const Trace& trace, const StateHistory& history,
                                            const Selection& selection) {
    const SelectionFilter filter(trace, selection);
    std::vector<Transition> selected;
    std::ranges::copy_if(history.transitions, std::back_inserter(selected),
                         [&](const Transition& change) {
                             return selection.range.contains(change.time) &&
                                    (!change.process || filter.has(change.process));
                         });
    return selected;
}

Table transitionTable(const Trace& trace, std::span<const Transition> transitions) {
    Table table{
        "rows", "Transitions",
        joined(joined<Table::Column>({{"number", "No."}, {"time_ns", "Time"}}, processColumns()),
               {{"kind", "Kind"}, {"from", "From"}, {"to", "To"}, {"certainty", "Certainty"}})};
    for (const Transition& change : transitions) {
        table.rows.push_back(
            {joined(joined<Cell>({std::ssize(table.rows) + 1, Instant{change.time}},
                                 change.process ? processCells(trace.catalog, change.process)
                                                : std::vector<Cell>(processColumns().size())),
                    {std::string(nameOf(change.kind)), change.from, change.to,
                     std::string(nameOf(change.certainty))}),
             {.process = change.process, .range = change.surroundings()}});
    }
    if (transitions.empty()) {
        table.caption =
            "No change of state is known in the selection. Activity Monitor and a spindump "
            "record App Nap, and a System Trace priorities and cores.";
    }
    return table;
}

} // namespace corelane
