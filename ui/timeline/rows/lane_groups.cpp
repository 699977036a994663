#include "ui/timeline/rows/lane_groups.h"

#include "core/analysis/overview/activity.h"
#include "core/analysis/overview/core_use.h"
#include "core/analysis/overview/task_use.h"
#include "core/analysis/timeline/span_inspection.h"
#include "core/analysis/timeline/table_lanes.h"
#include "core/base/text.h"
#include "core/model/chips.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/rows/core_row.h"
#include "ui/timeline/rows/counter_rows.h"
#include "ui/timeline/rows/span_row.h"
#include "ui/timeline/rows/state_rows.h"
#include "ui/timeline/rows/thread_row.h"

#include <algorithm>
#include <array>

namespace corelane::ui {
namespace {

/// The lanes of the recording's tables, by their owners.
class TableEntries {
public:
    explicit TableEntries(const TableLaneList& tables) {
        for (const auto& lanes : tables) {
            for (std::size_t i = 0; i < lanes->tracks.size(); ++i) {
                const RowTrack& track = lanes->tracks[i];
                entries_[{track.process, track.thread}].push_back(entryFor(*lanes, i, ""));
            }
        }
    }

    static LaneEntry entryFor(const TableLanes& lanes, std::size_t track, const QString& prefix) {
        return {prefix + QString("rows %1 %2").arg(track).arg(toQt(lanes.table->name())),
                toQt(lanes.tracks[track].title), [kept = lanes.shared_from_this(), track] {
                    return makeSpanRow(*kept, track);
                }};
    }

    /// Moves those of one owner to the end of `lanes`.
    std::vector<LaneEntry> after(std::vector<LaneEntry> lanes, ProcessId process, ThreadId thread) {
        if (auto own = entries_.extract({process, thread})) {
            std::ranges::move(own.mapped(), std::back_inserter(lanes));
        }
        return lanes;
    }

private:
    std::map<std::pair<ProcessId, ThreadId>, std::vector<LaneEntry>> entries_;
};

/// The life cycle of a process that was attached to.
bool saysOnlyUnknown(const Trace& trace, const SpanTrack& track) {
    const Column<Span>& spans = track.lanes.front().intervals();
    return track.key.kind == SpanKind::LifeCycle && spans.size() == 1 &&
           trace.catalog.strings[spans[0].name] == "Unknown";
}

/// The tracks with lanes that belong to a thread, or with none to the process, or with neither to
/// the whole system.
std::vector<LaneEntry> tracksOf(const Trace& trace, ProcessId process, ThreadId thread) {
    const TrackKey first{.process = process, .thread = thread, .core = CoreId(0)};
    std::vector<TrackId> tracks;
    auto track = std::ranges::lower_bound(trace.tracks, first, {}, &SpanTrack::key);
    for (; track != trace.tracks.end() && track->key.process == process &&
           track->key.thread == thread;
         ++track) {
        // The strip of states has the policy.
        if (hasLanes(track->key.kind) && track->key.kind != SpanKind::Policy) {
            tracks.emplace_back(static_cast<std::size_t>(track - trace.tracks.begin()));
        }
    }
    std::ranges::sort(tracks, {}, [&trace](TrackId id) {
        const TrackKey& key = trace.tracks[id].key;
        const StringPool& strings = trace.catalog.strings;
        return std::tuple(key.kind, strings[key.subsystem], strings[key.category],
                          strings[key.name]);
    });
    std::vector<LaneEntry> lanes;
    lanes.reserve(tracks.size());
    for (const TrackId id : tracks) {
        lanes.push_back(
            {QString("track %1").arg(id.index()), toQt(titleOf(trace, id)), [&trace, id] {
                 return makeSpanRow(trace, id);
             }});
        lanes.back().isBlank = saysOnlyUnknown(trace, trace.tracks[id]);
    }
    return lanes;
}

QString sampledSuffix(LaneSource source) {
    return source == LaneSource::Samples ? QObject::tr(" · sampled") : QString();
}

LaneGroup systemGroup(const Trace& trace, TableEntries& tables) {
    return {"system",
            {QObject::tr("System")},
            LaneSection::Machine,
            tables.after(tracksOf(trace, {}, {}), {}, {})};
}

LaneGroup resultGroup(const TableLanes& lanes, const QString& title, const std::string& detail) {
    LaneGroup group{title.toLower(), {title, toQt(" · " + detail)}};
    for (std::size_t i = 0; i < lanes.tracks.size(); ++i) {
        group.lanes.push_back(TableEntries::entryFor(lanes, i, group.key));
    }
    return group;
}

/// Then a lane for each core shows little but where the scheduler happened to put a thread.
bool hasSparseCores(const Trace& trace) {
    constexpr std::size_t kFewestToFold = 4;
    const double most = trace.coreLaneSource == LaneSource::Samples ? 0.5 : 0.1;
    return trace.cores.size() >= kFewestToFold && trace.coreLaneSource != LaneSource::RawArrivals &&
           busyShare(trace, trace.cores, trace.range()) < most;
}

LaneGroup coreGroup(const ViewState& state, const TimelineStyle& style, const CoreGroup& cores) {
    const Trace& trace = state.trace();
    const bool supplied = trace.catalog[cores.cores.front()].kindCertainty == Certainty::Inferred;
    const bool unknown = !cores.kind.known() && lacksCoreKinds(trace);
    const QString detail =
        (unknown ? QObject::tr(" · kinds not recorded") : QString()) +
        (supplied ? QObject::tr(" · kind not recorded, but supplied") : QString()) +
        sampledSuffix(trace.coreLaneSource);
    LaneGroup group{
        "cores " + toQt(cores.kind.label()),
        {toQt(cores.kind.title()), detail, theme().of(cores.kind.tier()), [&state, &style, cores] {
             return coreLegend(state, style, cores);
         }}};
    group.startsOpen = !hasSparseCores(trace);
    group.makeFolded = [&trace, cores] {
        return makeFoldedCoresRow(trace, cores);
    };
    for (const CoreId core : cores.cores) {
        group.lanes.push_back({laneKeyOf(core), QString("CPU %1").arg(core.index()), [core] {
                                   return makeCoreRow(core);
                               }});
    }
    return group;
}

/// Lower comes sooner: the chosen process, those whose nap began or ended, those that napped, the
/// rest.
auto prominenceIn(const ViewState& state) {
    std::set<ProcessId> changed;
    for (const Transition& change : state.stateHistory().transitions) {
        if (change.kind == TransitionKind::AppNap) {
            changed.insert(change.process);
        }
    }
    return [&state, changed](ProcessId process) {
        return std::tuple(process != state.processView().process, !changed.contains(process),
                          !isEver(state.stateHistory().stripOf(process), ProcessState::AppNap));
    };
}

/// Busiest first, within each degree of prominence.
std::vector<ProcessSummary> processesInOrder(const ViewState& state) {
    std::vector<ProcessSummary> processes = state.document()->summary.processes;
    const auto prominenceOf = prominenceIn(state);
    std::ranges::stable_sort(
        processes, {}, [&](const ProcessSummary& entry) { return prominenceOf(entry.process); });
    return processes;
}

/// Those that hardly ran go last, so that they do not push the others out of view.
std::vector<ThreadId> threadsInOrder(const Trace& trace, ProcessId process) {
    constexpr double kNegligible = 0.02;
    const auto cpuOf = [&trace](ThreadId thread) {
        return ThreadTimes(trace.threadLanes[thread].shares(trace.range())).onCore();
    };
    std::vector<ThreadId> threads = trace.threadsOf[process];
    Nanos most = 0ns;
    for (const ThreadId thread : threads) {
        most = std::max(most, cpuOf(thread));
    }
    std::stable_partition(threads.begin(), threads.end(), [&](ThreadId thread) {
        return trace.catalog[thread].isMain || ratio(cpuOf(thread), most) >= kNegligible;
    });
    return threads;
}

LaneGroup processGroup(const ViewState& state, const TimelineStyle& style, TableEntries& tables,
                       const ProcessSummary& entry) {
    const Trace& trace = state.trace();
    const Catalog& catalog = trace.catalog;
    const ProcessId process = entry.process;
    LaneGroup group{QString("process %1").arg(process.index()),
                    {toQt(catalog.labelOf(process))},
                    LaneSection::Threads,
                    tables.after(tracksOf(trace, process, {}), process, {}),
                    process};
    // A System Trace has a lane for every thread that sleeps all the way through.
    const StateStrip& strip = state.stateHistory().stripOf(process);
    group.isDormant = trace.hasScheduling() && entry.cpu == 0ns && group.lanes.empty() &&
                      !isEverRestricted(strip);
    group.heading.process = process;
    // The State row has the chosen process's, unless all is normal.
    const bool isInStateRow = process == state.processView().process && isEverRestricted(strip);
    group.heading.stripHeight = isInStateRow ? 0 : heightOfStateStrip(strip);
    std::vector<ThreadId> threads;
    for (const ThreadId thread : threadsInOrder(trace, process)) {
        std::vector<LaneEntry> tracks =
            tables.after(tracksOf(trace, process, thread), process, thread);
        if (!catalog[thread].isIdle && (!trace.threadLanes[thread].empty() || !tracks.empty())) {
            threads.push_back(thread);
            group.lanes.push_back({laneKeyOf(thread), toQt(catalog.nameOf(thread)),
                                   [thread] { return makeThreadRow(thread); }, group.heading.title,
                                   thread, std::move(tracks)});
        }
    }
    const std::string shown =
        threads.size() < entry.threads ? formatCount(threads.size()) + " of " : "";
    const std::string cpu = entry.cpu ? " · " + formatDuration(*entry.cpu) + " CPU" : "";
    group.heading.detail =
        toQt((threads.empty() ? "" : " · " + shown + countOf(entry.threads, "thread")) + cpu) +
        (threads.empty() ? QString() : sampledSuffix(trace.threadLaneSource));
    group.heading.legend = [&trace, &style, threads] {
        return threadLegend(trace, style, threads);
    };
    return group;
}

/// The first starts open. One without lanes is there for its strip, unless Activity Monitor's lane
/// has that.
void addProcessGroups(const ViewState& state, const TimelineStyle& style, TableEntries& tables,
                      std::vector<LaneGroup>& groups) {
    bool first = true;
    for (const ProcessSummary& entry : processesInOrder(state)) {
        LaneGroup group = processGroup(state, style, tables, entry);
        if (!group.lanes.empty() ||
            (group.heading.stripHeight > 0 && !isMonitored(state.trace(), entry.process))) {
            group.startsOpen = std::exchange(first, false);
            group.isDormant = group.isDormant && !group.startsOpen;
            groups.push_back(std::move(group));
        }
    }
}

LaneGroup activityGroup(const ViewState& state) {
    const Trace& trace = state.trace();
    std::vector<ProcessId> processes;
    for (const ProcessSummary& entry : processesInOrder(state)) {
        if (isMonitored(trace, entry.process)) {
            processes.push_back(entry.process);
        }
    }
    const QString detail = QObject::tr(" · CPU use of %1, with its peak")
                               .arg(toQt(countOf(processes.size(), "process", "processes")));
    LaneGroup group{"activity", {QObject::tr("Activity Monitor"), detail}, LaneSection::Activity};
    for (const ProcessId process : processes) {
        group.lanes.push_back({QString("activity %1").arg(process.index()),
                               toQt(trace.catalog.nameOf(process)),
                               [&state, process] { return makeActivityRow(state, process); },
                               toQt(trace.catalog.labelOf(process))});
    }
    return group;
}

/// Of counters that belong to processes, those of the chosen one.
LaneGroup counterGroup(const ViewState& state, const TableLanes& lanes) {
    const ProcessId chosen = state.processView().process;
    const Roles& roles = lanes.table->roles();
    const bool isOfProcess =
        chosen && std::ranges::count(lanes.counters, chosen, &CounterTrack::process) > 0;
    const QString owner = isOfProcess ? " · " + toQt(state.trace().catalog.labelOf(chosen)) : "";
    LaneGroup group{"counters " + toQt(lanes.table->name()),
                    {toQt(roles.title), owner + QObject::tr(" · each with its peak")}};
    group.startsOpen = !roles.hasSpans();
    for (std::size_t i = 0; i < lanes.counters.size(); ++i) {
        const CounterTrack& counter = lanes.counters[i];
        if (!counter.process() || counter.process() == chosen) {
            group.lanes.push_back({group.key + QString(" %1").arg(i), toQt(counter.name()),
                                   [kept = lanes.shared_from_this(), i] {
                                       return makeCounterRow(*kept, i);
                                   }});
            const CounterTrack::Reading* peak = counter.highestIn(TimeRange::everything());
            group.lanes.back().isBlank =
                peak == nullptr || (peak->value == 0 && counter.lowest() == 0);
        }
    }
    return group;
}

struct TaskRate {
    const char* title;
    std::string_view unit;
    ColumnId figure;
    TimeMean TaskUse::*mean;
};

constexpr std::array kTaskRates{
    TaskRate{"Wakeups", "/s", kPowerTasks["wakeups"], &TaskUse::interruptWakeups},
    TaskRate{"Energy impact", "", kPowerTasks["energy-impact"], &TaskUse::energyImpact}};

/// The chosen process, then those with the most.
LaneGroup taskGroup(const ViewState& state, std::vector<TaskUse> uses, const TaskRate& rate) {
    constexpr std::size_t kMaxTasks = 10;
    const Trace& trace = state.trace();
    std::erase_if(uses, [&rate](const TaskUse& use) { return !(use.*rate.mean).value(); });
    std::ranges::stable_sort(uses, std::greater<>(), [&](const TaskUse& use) {
        return std::pair(use.process == state.processView().process,
                         *(use.*rate.mean).value() * ratio(use.listed, 1s));
    });
    LaneGroup group{rate.title,
                    {QObject::tr(rate.title), QObject::tr(" · each task with its peak")},
                    LaneSection::Tasks};
    group.maxShown = kMaxTasks;
    for (const TaskUse& use : uses) {
        const ProcessId process = use.process;
        group.lanes.push_back({group.key + QString(" %1").arg(process.index()),
                               toQt(trace.catalog.nameOf(process)),
                               [&trace, &rate, process] {
                                   return makeTaskRow(trace, process, rate.figure, rate.unit);
                               },
                               toQt(trace.catalog.labelOf(process))});
    }
    return group;
}

} // namespace

const Row& LaneEntry::row() const {
    if (!made) {
        made = make();
    }
    return *made;
}

std::vector<LaneGroup> laneGroups(const ViewState& state, const TimelineStyle& style) {
    const Trace& trace = state.trace();
    TableEntries tables(state.document()->tableLanes);
    std::vector<LaneGroup> groups;
    const auto addCounters = [&](bool areOfFrames) {
        for (const auto& lanes : state.document()->tableLanes) {
            if ((lanes->table->name() == kFrameRateTable) == areOfFrames) {
                groups.push_back(counterGroup(state, *lanes));
            }
        }
    };
    addCounters(true);
    for (std::size_t i = 0; i < state.addedLanes().size(); ++i) {
        const TableLanes& lanes = *state.addedLanes()[i];
        groups.push_back(resultGroup(lanes, QObject::tr("Query %1").arg(i + 1),
                                     countOf(lanes.table->size(), "row")));
    }

    if (trace.coreLaneSource != LaneSource::None) {
        for (const CoreGroup& cores : coreGroups(trace)) {
            groups.push_back(coreGroup(state, style, cores));
        }
    }
    if (const auto& [path, lanes] = state.explained(); path) {
        groups.push_back(
            resultGroup(*lanes, QObject::tr("Critical path"), trace.catalog.labelOf(path->thread)));
    }
    const auto firstProcess = std::ssize(groups);
    addProcessGroups(state, style, tables, groups);
    if (trace.duration) {
        // After the chosen process, and before the many others.
        groups.insert(groups.begin() + std::min(firstProcess + 1, std::ssize(groups)),
                      systemGroup(trace, tables));
    }
    // With a lane for every process it would bury the counters, which only a nap that begins or
    // ends is worth.
    const bool activityLeads = std::ranges::count(state.stateHistory().transitions,
                                                  TransitionKind::AppNap, &Transition::kind) > 0;
    const auto firstCounters = std::ssize(groups);
    addCounters(false);
    groups.insert(activityLeads ? groups.begin() + firstCounters : groups.end(),
                  activityGroup(state));
    const std::vector<TaskUse> uses = taskUses(trace, TimeRange::everything());
    for (const TaskRate& rate : kTaskRates) {
        groups.push_back(taskGroup(state, uses, rate));
    }
    std::erase_if(groups,
                  [](const LaneGroup& group) { return group.lanes.empty() && !group.process; });
    return groups;
}

QString laneKeyOf(ThreadId thread) {
    return QString("thread %1").arg(thread.index());
}

QString laneKeyOf(CoreId core) {
    return QString("core %1").arg(core.index());
}

} // namespace corelane::ui
