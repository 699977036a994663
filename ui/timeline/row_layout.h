#pragma once

#include "ui/timeline/row.h"

#include <QSet>

namespace corelane::ui {

struct PlacedRow {
    const Row* row = nullptr;
    int top = 0;
};

/// Which rows the timeline has, and where they stand.
class RowLayout {
public:
    void rebuild(const ViewState& state);

    /// Folds or unfolds a group, from the next rebuild on.
    void toggle(const QString& groupKey);
    void forgetToggles() { toggled_.clear(); }

    /// The pinned rows stay at the top while the others scroll under them.
    int pinnedHeight() const { return pinnedHeight_; }
    int totalHeight() const { return totalHeight_; }

    /// The rows that show in a viewport, in its coordinates. The pinned ones come last.
    std::vector<PlacedRow> visibleRows(int scroll, int viewportHeight) const;

    /// The scrolling rows, where they stand when scrolled to the top.
    const std::vector<PlacedRow>& scrollingRows() const { return placed_; }

private:
    void addPinnedRows(const ViewState& state);
    void addTracks(const Trace& trace, ProcessId process, ThreadId thread);
    void addActivityRows(const ViewState& state);
    void addCounterRows(const Trace& trace);
    void addTaskRows(const ViewState& state);
    void addCoreRows(const ViewState& state);
    void addThreadRows(const ViewState& state);
    void addProcess(const ViewState& state, const ProcessSummary& entry,
                    const std::vector<ThreadId>& threads, bool openByDefault);
    bool isOpen(const QString& key, bool byDefault) const {
        return byDefault != toggled_.contains(key);
    }

    Rows pinned_;
    Rows scrolling_;
    std::vector<PlacedRow> placed_;
    QSet<QString> toggled_;
    int pinnedHeight_ = 0;
    int totalHeight_ = 0;
};

} // namespace corelane::ui
