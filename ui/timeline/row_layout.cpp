#include "ui/timeline/row_layout.h"

#include "core/analysis/activity.h"
#include "core/analysis/task_use.h"
#include "core/base/text.h"
#include "core/model/chips.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/core_row.h"
#include "ui/timeline/counter_rows.h"
#include "ui/timeline/header_rows.h"
#include "ui/timeline/span_row.h"
#include "ui/timeline/status_rows.h"
#include "ui/timeline/thread_row.h"

namespace corelane::ui {
namespace {

/// The tracks with lanes that belong to a thread, or with none to the process, or with neither to
/// the whole system.
std::vector<TrackId> tracksOf(const Trace& trace, ProcessId process, ThreadId thread) {
    const TrackKey first{.process = process, .thread = thread, .core = CoreId(0)};
    std::vector<TrackId> tracks;
    auto track = std::ranges::lower_bound(trace.tracks, first, {}, &SpanTrack::key);
    for (; track != trace.tracks.end() && track->key.process == process &&
           track->key.thread == thread;
         ++track) {
        if (hasLanes(track->key.kind)) {
            tracks.emplace_back(static_cast<std::size_t>(track - trace.tracks.begin()));
        }
    }
    std::ranges::sort(tracks, {}, [&trace](TrackId id) {
        const TrackKey& key = trace.tracks[id].key;
        const StringPool& strings = trace.catalog.strings;
        return std::tuple(key.kind, strings[key.subsystem], strings[key.category],
                          strings[key.name]);
    });
    return tracks;
}

/// The threads of the process that have a lane and match the search.
std::vector<ThreadId> threadsToShow(const Trace& trace, ProcessId process,
                                    std::string_view search) {
    const Catalog& catalog = trace.catalog;
    const bool processMatches = containsIgnoringCase(catalog.labelOf(process), search);
    std::vector<ThreadId> threads;
    for (const ThreadId thread : trace.threadsOf[process]) {
        const bool hasLane = !catalog[thread].isIdle && (!trace.threadLanes[thread].empty() ||
                                                         !tracksOf(trace, process, thread).empty());
        if (hasLane && (processMatches || containsIgnoringCase(catalog.nameOf(thread), search))) {
            threads.push_back(thread);
        }
    }
    return threads;
}

struct TaskGroup {
    const char* title;
    std::string_view unit;
    TaskFigure figure;
    TimeMean TaskUse::*mean;
};

constexpr std::array kTaskGroups{
    TaskGroup{"Wakeups", "/s", &TaskReading::interruptWakeups, &TaskUse::interruptWakeups},
    TaskGroup{"Energy impact", "", &TaskReading::energyImpact, &TaskUse::energyImpact}};

/// The chosen process, then those with the most. A search narrows them if it matches any.
std::vector<ProcessId> tasksToShow(const ViewState& state, std::vector<TaskUse> uses,
                                   const TaskGroup& group) {
    constexpr std::size_t kMostTasks = 10;
    const std::string search = state.search().toStdString();
    const auto misses = [&](const TaskUse& use) {
        return !containsIgnoringCase(state.trace().catalog.labelOf(use.process), search);
    };
    std::erase_if(uses, [&group](const TaskUse& use) { return !(use.*group.mean).value(); });
    if (!std::ranges::all_of(uses, misses)) {
        std::erase_if(uses, misses);
    }
    std::ranges::stable_sort(uses, std::greater<>(), [&](const TaskUse& use) {
        return std::pair(use.process == state.processView().process,
                         *(use.*group.mean).value() * ratio(use.listed, 1s));
    });
    std::vector<ProcessId> processes;
    for (const TaskUse& use : std::span(uses).first(std::min(uses.size(), kMostTasks))) {
        processes.push_back(use.process);
    }
    return processes;
}

QString sampledSuffix(LaneSource source) {
    return source == LaneSource::Samples ? QObject::tr(" · sampled") : QString();
}

} // namespace

void RowLayout::rebuild(const ViewState& state) {
    pinned_.clear();
    scrolling_.clear();
    placed_.clear();
    if (state.document() != nullptr) {
        addPinnedRows(state);
        addCoreRows(state);
        addThreadRows(state);
        addActivityRows(state);
        addCounterRows(state.trace());
        addTaskRows(state);
        if (scrolling_.empty() && !state.trace().duration && state.trace().isFromOtherTools) {
            scrolling_.push_back(makeMessageRow(
                QObject::tr("This file has totals and no times, so there is no timeline.")));
        } else if (scrolling_.empty()) {
            scrolling_.push_back(makeMessageRow(
                QObject::tr("There are no cores or threads to draw. They are in the thread-state, "
                            "cpu-state and "
                            "time-profile tables, which the System Trace template records.")));
        }
    }
    pinnedHeight_ = 0;
    for (const auto& row : pinned_) {
        pinnedHeight_ += row->height();
    }
    totalHeight_ = pinnedHeight_;
    for (const auto& row : scrolling_) {
        placed_.push_back({row.get(), totalHeight_});
        totalHeight_ += row->height();
    }
}

void RowLayout::toggle(const QString& groupKey) {
    if (!toggled_.remove(groupKey)) {
        toggled_.insert(groupKey);
    }
}

std::vector<PlacedRow> RowLayout::visibleRows(int scroll, int viewportHeight) const {
    std::vector<PlacedRow> rows;
    auto next = std::ranges::partition_point(placed_, [&](const PlacedRow& placed) {
        return placed.top + placed.row->height() - scroll <= pinnedHeight_;
    });
    for (; next != placed_.end() && next->top - scroll < viewportHeight; ++next) {
        rows.push_back({next->row, next->top - scroll});
    }
    int top = 0;
    for (const auto& row : pinned_) {
        rows.push_back({row.get(), top});
        top += row->height();
    }
    return rows;
}

void RowLayout::addPinnedRows(const ViewState& state) {
    if (!state.trace().duration) {
        return;
    }
    const ProcessView& view = state.processView();
    pinned_.push_back(makeRulerRow());
    pinned_.push_back(makeNapRow());
    if (!view.priorities.empty()) {
        pinned_.push_back(makePriorityRow());
    }
    pinned_.push_back(makeThermalRow());
    if (!state.trace().load.empty()) {
        scrolling_.push_back(makeLoadRow(state.trace()));
    }
    addTracks(state.trace(), {}, {});
}

/// The chosen process, then those that napped, then the rest, busiest first.
void RowLayout::addActivityRows(const ViewState& state) {
    const Trace& trace = state.trace();
    const ProcessId chosen = state.processView().process;
    const std::string search = state.search().toStdString();
    std::vector<ProcessId> processes;
    for (const ProcessSummary& entry : state.document()->summary.processes) {
        if (!trace.activity[entry.process].empty()) {
            processes.push_back(entry.process);
        }
    }
    const auto misses = [&](ProcessId id) {
        return !containsIgnoringCase(trace.catalog.labelOf(id), search);
    };
    if (!std::ranges::all_of(processes, misses)) {
        std::erase_if(processes, misses);
    }
    if (processes.empty()) {
        return;
    }
    std::stable_partition(processes.begin(), processes.end(),
                          [&trace](ProcessId id) { return !recordedNaps(trace, id).empty(); });
    std::stable_partition(processes.begin(), processes.end(),
                          [chosen](ProcessId id) { return id == chosen; });

    const QString key = "activity";
    const bool open = isOpen(key, true);
    scrolling_.push_back(
        makeHeadingRow({key, QObject::tr("Activity Monitor"),
                        QObject::tr(" · CPU use of %1, with its peak")
                            .arg(toQt(countOf(processes.size(), "process", "processes"))),
                        theme().blocked, open}));
    for (const ProcessId process : open ? processes : std::vector<ProcessId>()) {
        scrolling_.push_back(makeActivityRow(trace, process));
    }
}

void RowLayout::addCounterRows(const Trace& trace) {
    if (trace.tools.counters.empty()) {
        return;
    }
    const QString key = "counters";
    const bool open = isOpen(key, true);
    scrolling_.push_back(
        makeHeadingRow({key, QObject::tr("Counters"), QObject::tr(" · each with its peak"),
                        theme().blocked, open}));
    if (open) {
        for (const CounterSeries& series : trace.tools.counters) {
            scrolling_.push_back(makeCounterRow(series));
        }
    }
}

void RowLayout::addTaskRows(const ViewState& state) {
    const Trace& trace = state.trace();
    const std::vector<TaskUse> uses = taskUses(trace, TimeRange::everything());
    for (const TaskGroup& group : kTaskGroups) {
        const std::vector<ProcessId> processes = tasksToShow(state, uses, group);
        if (processes.empty()) {
            continue;
        }
        const QString title = QObject::tr(group.title);
        const bool open = isOpen(title, true);
        const QString detail = QObject::tr(" · %1 of %2, each with its peak")
                                   .arg(processes.size())
                                   .arg(toQt(countOf(uses.size(), "task")));
        scrolling_.push_back(makeHeadingRow({title, title, detail, theme().blocked, open}));
        for (const ProcessId process : open ? processes : std::vector<ProcessId>()) {
            scrolling_.push_back(makeTaskRow(trace, process, group.figure, group.unit));
        }
    }
}

void RowLayout::addTracks(const Trace& trace, ProcessId process, ThreadId thread) {
    for (const TrackId track : tracksOf(trace, process, thread)) {
        scrolling_.push_back(makeSpanRow(trace, track));
    }
}

void RowLayout::addCoreRows(const ViewState& state) {
    const Trace& trace = state.trace();
    if (trace.coreLaneSource == LaneSource::None) {
        return;
    }
    for (const CoreGroup& group : coreGroups(trace)) {
        const QString key = "cores " + toQt(group.kind.label());
        const bool open = isOpen(key, true);
        const bool supplied =
            trace.catalog[group.cores.front()].kindCertainty == Certainty::Inferred;
        const bool unknown = !group.kind.known() && lacksCoreKinds(trace);
        const QString detail =
            (unknown ? QObject::tr(" · kinds not recorded") : QString()) +
            (supplied ? QObject::tr(" · kind not recorded, but supplied") : QString()) +
            sampledSuffix(trace.coreLaneSource);
        scrolling_.push_back(
            makeHeadingRow({key, toQt(group.kind.title()), detail, theme().of(group.kind.tier()),
                            open, coreLegend(state, group.kind.tier())}));
        for (const CoreId core : open ? group.cores : std::vector<CoreId>()) {
            scrolling_.push_back(makeCoreRow(core));
        }
    }
}

void RowLayout::addThreadRows(const ViewState& state) {
    const Trace& trace = state.trace();
    const ProcessId chosen = state.processView().process;
    std::vector<ProcessSummary> processes = state.document()->summary.processes;
    std::stable_partition(
        processes.begin(), processes.end(),
        [chosen](const ProcessSummary& entry) { return entry.process == chosen; });

    // A search that matches no thread is meant for functions, and leaves the lanes alone.
    std::string search = state.search().toStdString();
    const auto hasMatch = [&](const ProcessSummary& entry) {
        return !threadsToShow(trace, entry.process, search).empty();
    };
    if (std::ranges::none_of(processes, hasMatch)) {
        search.clear();
    }
    bool first = true;
    for (const ProcessSummary& entry : processes) {
        const std::vector<ThreadId> threads = threadsToShow(trace, entry.process, search);
        const bool hasTracks = search.empty() && !tracksOf(trace, entry.process, {}).empty();
        // A System Trace has a lane for every thread that sleeps all the way through.
        const bool slept = trace.hasScheduling() && entry.cpu == 0ns && !first && search.empty();
        if (hasTracks || (!threads.empty() && !slept)) {
            addProcess(state, entry, threads, std::exchange(first, false) || !search.empty());
        }
    }
}

void RowLayout::addProcess(const ViewState& state, const ProcessSummary& entry,
                           const std::vector<ThreadId>& threads, bool openByDefault) {
    const ProcessId process = entry.process;
    const Trace& trace = state.trace();
    const QString key = QString("process %1 %2").arg(process.index()).arg(openByDefault ? 1 : 0);
    const bool open = isOpen(key, openByDefault);
    const QString title = toQt(trace.catalog.labelOf(process));
    const std::string shown =
        threads.size() < entry.threads ? formatCount(threads.size()) + " of " : "";
    const std::string cpu = entry.cpu ? " · " + formatDuration(*entry.cpu) + " CPU" : "";
    const QString detail =
        toQt((threads.empty() ? "" : " · " + shown + countOf(entry.threads, "thread")) + cpu) +
        (threads.empty() ? QString() : sampledSuffix(trace.threadLaneSource));
    scrolling_.push_back(
        makeHeadingRow({key, title, detail, theme().blocked, open,
                        open ? threadLegend(*state.document()) : std::vector<LegendEntry>()}));
    if (!open) {
        return;
    }
    addTracks(trace, process, {});
    for (const ThreadId thread : threads) {
        scrolling_.push_back(makeThreadRow(thread));
        addTracks(trace, process, thread);
    }
}

} // namespace corelane::ui
