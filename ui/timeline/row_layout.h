#pragma once

#include "ui/timeline/lane_arrangement.h"

#include <span>
#include <vector>

namespace corelane::ui {

struct PlacedRow {
    const Row* row = nullptr;
    int top = 0;
    /// Null for a heading, and for the rows that are always there.
    const LaneEntry* lane = nullptr;
    /// Null for a row that is in none, such as a pinned lane.
    const ArrangedGroup* group = nullptr;
    /// Of its name. Only a row that is in view has them.
    std::span<const QString> shortForms{};

    int bottom() const { return top + row->height(); }
    bool isHeading() const { return group != nullptr && lane == nullptr; }
    /// Empty unless it is a lane or a heading.
    QString key() const;
    QString name() const;
};

/// Which rows the timeline has, and where they stand. `arrange` must follow `load`, and both end
/// the life of every PlacedRow's pointers.
class RowLayout {
public:
    void load(const ViewState& state, const TimelineStyle& style);
    void arrange(const ViewState& state, const LaneArrangement& arrangement);
    /// Pinned lanes that would leave too little of this height scroll like the others.
    void fitTo(int viewportHeight);

    /// The fixed rows stay at the top while the others scroll under them.
    int fixedHeight() const { return fixedHeight_; }
    int totalHeight() const { return placed_.empty() ? 0 : placed_.back().bottom(); }

    /// From the top down, where they stand when scrolled to the top.
    const std::vector<PlacedRow>& all() const { return placed_; }
    std::span<const PlacedRow> fixedRows() const { return std::span(placed_).first(fixedCount_); }
    /// Those that show in a viewport, in its coordinates.
    std::vector<PlacedRow> scrollingRowsIn(int scroll, int viewportHeight) const;

    /// The group that has the moment's lane, and that lane, whether or not they show. Null when
    /// there is none.
    std::pair<const LaneGroup*, const LaneEntry*> ownerOf(const Trace& trace,
                                                          const Moment& moment) const;

    /// Null when there is none, or its group is folded.
    const PlacedRow* find(const QString& key) const;
    const PlacedRow* find(const Moment& moment) const;

private:
    void place(const Row& row, const LaneEntry* lane = nullptr,
               const ArrangedGroup* group = nullptr);
    void placeNew(std::unique_ptr<Row> row, const ArrangedGroup* group = nullptr);
    std::span<const QString> shortFormsOf(const PlacedRow& placed) const;
    void placeGroup(const ArrangedGroup& group);
    void placeFootnotes(const ViewState& state, const LaneArrangement& arrangement);

    Rows status_;
    std::vector<LaneGroup> groups_;
    ArrangedLanes arranged_;
    Rows headings_;
    std::vector<PlacedRow> placed_;
    /// Made when a lane first comes into view.
    mutable std::map<const LaneEntry*, std::vector<QString>> shortForms_;
    int viewportHeight_ = 0;
    std::size_t fixedCount_ = 0;
    int fixedHeight_ = 0;
};

} // namespace corelane::ui
