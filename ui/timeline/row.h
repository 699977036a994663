#pragma once

#include "ui/state/view_state.h"
#include "ui/timeline/bar_image.h"
#include "ui/timeline/time_axis.h"
#include "ui/timeline/timeline_style.h"

#include <QPainter>

namespace corelane::ui {

/// The width of the names to the left of the tracks, and of the gap to their right.
inline constexpr int kLabelWidth = 180;
inline constexpr int kRightMargin = 12;

/// What a row paints with. It is laid out from y = 0.
class RowCanvas {
public:
    RowCanvas(QPainter& target, const ViewState& shown, const TimelineStyle& look,
              const TimeAxis& timeAxis, int fullWidth);

    QPainter& painter;
    const ViewState& state;
    const TimelineStyle& style;
    const TimeAxis axis;
    const int width;
    /// The times between the device pixels of a track.
    const std::vector<Nanos> edges;
    const QFont font;
    const QFont smallFont;
    const QFont boldFont;

    /// The time that a device pixel covers. Zoomed far in, neighbours share one nanosecond.
    TimeRange pixel(std::size_t column) const { return {edges[column], edges[column + 1]}; }

    BarImage makeBars(int height) const;
    void drawBars(const BarImage& bars, int top, int height) const;

    /// Marks time that was not recorded, unless it is too short to see.
    void hatchUnknown(TimeRange range, int top, int height) const;
    /// Marks where the kernel lost events.
    void hatchLost(int top, int height) const;

    /// The name at the left, and an optional figure right-aligned beside it.
    void drawLabel(int height, int indent, const QString& name, const QString& figure = {},
                   const QColor& color = {}) const;

    /// The part of the track that a range covers, at least one pixel wide.
    QRectF rectOf(TimeRange range, double top, double height) const;

    /// Left-aligned inside the rectangle and elided, or not at all where too little would fit.
    void drawTextIn(const QRectF& rect, const QString& text, const QColor& color) const;

    /// Calls `visit` with each interval that is wide enough for a name, by probing a few pixels.
    template <class LaneType, class Visit>
    void forEachWideInterval(const LaneType& lane, Visit visit) const {
        for (int x = 0; x < axis.width; x += kNarrowestNamed) {
            const auto* interval = lane.at(axis.timeAt(axis.left + x));
            if (interval == nullptr) {
                continue;
            }
            const QRectF rect = rectOf(interval->range(), 0, 1);
            if (rect.width() >= kNarrowestNamed) {
                visit(*interval);
                x = qCeil(rect.right()) + 1 - axis.left - kNarrowestNamed;
            }
        }
    }

private:
    static constexpr int kNarrowestNamed = 36;
};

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
    virtual void paint(const RowCanvas& canvas) const = 0;

    /// What a click there inspects.
    virtual std::optional<Moment> momentAt(const ViewState& state, const RowPoint& point) const;
    /// What a click there selects, on a row that has no moments.
    virtual std::optional<TimeRange> rangeAt(const ViewState& state, const RowPoint& point) const;
    /// Rich text. By default, the inspection of the moment.
    virtual QString toolTip(const ViewState& state, const RowPoint& point) const;

    /// Whether the moment lies on this row.
    virtual bool holds(const Moment& moment) const;
    /// The top and the height of the part of the row that it lies in.
    virtual std::pair<int, int> bandOf(const Moment& moment) const;
    virtual ThreadId thread() const { return {}; }
    /// Not empty for a heading, which a click folds or unfolds.
    virtual QString groupKey() const { return {}; }
};

using Rows = std::vector<std::unique_ptr<Row>>;

/// The moment that stands best for a pixel: inside its longest interval, if it has any.
template <class LaneType>
Nanos representativeTime(const LaneType& lane, const RowPoint& point) {
    const TimeRange near = point.within(1);
    const auto* longest = lane.longestIn(near);
    return longest == nullptr ? point.time
                              : std::clamp(point.time, longest->start, longest->end - 1ns);
}

enum class LegendShape { Square, Down, Up, Diamond, Dot };

/// A colour and its meaning.
struct LegendEntry {
    QString text;
    QColor color;
    LegendShape shape = LegendShape::Square;
    /// Empty for an entry that holds in every style.
    std::function<bool(const TimelineStyle&)> holdsIn{};
};

/// Fine stripes over a lane, which mark it as estimated from samples.
QBrush sampledPattern();

/// A preemption mark: a small shape that hangs from `top`.
void drawMark(QPainter& painter, double x, double top, const QColor& color, LegendShape shape);

} // namespace corelane::ui
