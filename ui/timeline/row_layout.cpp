#include "ui/timeline/row_layout.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/core_row.h"
#include "ui/timeline/header_rows.h"
#include "ui/timeline/status_rows.h"
#include "ui/timeline/thread_row.h"

namespace corelane::ui {
namespace {

/// The threads of the process that have a lane and match the search.
std::vector<ThreadId> threadsToShow(const Trace& trace, ProcessId process,
                                    std::string_view search) {
    const Catalog& catalog = trace.catalog;
    const bool processMatches = containsIgnoringCase(catalog.labelOf(process), search);
    std::vector<ThreadId> threads;
    for (const ThreadId thread : trace.threadsOf[process]) {
        const bool hasLane = !trace.threadLanes[thread].empty() && !catalog[thread].isIdle;
        if (hasLane && (processMatches || containsIgnoringCase(catalog.nameOf(thread), search))) {
            threads.push_back(thread);
        }
    }
    return threads;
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
        if (scrolling_.empty()) {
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
    if (view.process && !view.trace->activity[view.process].empty()) {
        scrolling_.push_back(makeActivityRow());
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
        const QString detail = (supplied ? QObject::tr(" · kind set by you") : QString()) +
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
        const bool ran = entry.cpu > 0ns || entry.samples.count > 0;
        if (!threads.empty() && (first || ran || !search.empty())) {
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
    const std::string cpu = entry.cpu ? " · " + formatDuration(*entry.cpu) + " CPU" : "";
    const QString detail = toQt(" · " + countOf(threads.size(), "thread") + cpu) +
                           sampledSuffix(trace.threadLaneSource);
    scrolling_.push_back(
        makeHeadingRow({key, title, detail, theme().blocked, open,
                        open ? threadLegend(*state.document()) : std::vector<LegendEntry>()}));
    for (const ThreadId thread : open ? threads : std::vector<ThreadId>()) {
        scrolling_.push_back(makeThreadRow(thread));
    }
}

} // namespace corelane::ui
