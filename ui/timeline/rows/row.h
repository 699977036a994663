#pragma once

#include "ui/timeline/paint/row_canvas.h"

#include <memory>
#include <optional>
#include <vector>

namespace corelane::ui {

/// Where the pointer is on a row.
struct RowPoint {
    Nanos time{};
    Nanos pixelLength{};
    int y = 0;
    bool onLabel = false;

    TimeRange within(int pixels) const {
        return {time - pixels * pixelLength, time + pixels * pixelLength + 1ns};
    }
};

/// One horizontal band of the timeline. Rows hold ids, and read the trace through the view state.
class Row {
public:
    virtual ~Row() = default;

    virtual int height() const = 0;
    virtual void paint(RowCanvas& canvas) const = 0;

    /// What a click there inspects.
    virtual std::optional<Moment> momentAt(const ViewState& state, const RowPoint& point) const;
    /// What a click there selects, on a row that has no moments.
    virtual std::optional<TimeRange> rangeAt(const ViewState& state, const RowPoint& point) const;
    /// Does what a click there is for, if that is more than to inspect or to select. False if it is
    /// not.
    virtual bool follow(ViewState&, const RowPoint&) const { return false; }
    /// The thread that the pointer lights up there. By default, the row's own.
    virtual ThreadId threadAt(const ViewState& state, const RowPoint& point) const;
    /// Rich text. By default, the inspection of the moment.
    virtual QString toolTip(const ViewState& state, const RowPoint& point) const;

    /// Whether the moment lies on this row.
    virtual bool holds(const Moment& moment) const;
    /// The top and the height of the part of the row that it lies in.
    virtual std::pair<int, int> bandOf(const Moment& moment) const;

    /// What a click on its label selects.
    virtual ThreadId thread() const { return {}; }
    virtual CoreId core() const { return {}; }
    bool isIn(const Selection& selection) const {
        return selection.threads.contains(thread()) || selection.cores.contains(core());
    }
};

using Rows = std::vector<std::unique_ptr<Row>>;

/// The moment that stands best for a pixel: inside its longest interval, if it has any.
template <class LaneType>
Nanos representativeTime(const LaneType& lane, const RowPoint& point) {
    const std::optional<std::size_t> longest = lane.longestIn(point.within(1));
    if (!longest) {
        return point.time;
    }
    const TimeRange range = lane.intervals()[*longest].range();
    return std::clamp(point.time, range.start, range.end - 1ns);
}

} // namespace corelane::ui
