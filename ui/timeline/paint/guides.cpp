#include "ui/timeline/paint/guides.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/rows/header_rows.h"

#include <QPainter>

#include <algorithm>

namespace corelane::ui {
namespace {

constexpr int kTagHeight = 18;
constexpr int kRulerMiddle = kRulerHeight / 2;

class GuidePainter {
public:
    GuidePainter(QPainter& painter, const TimeAxis& axis, const QRect& tracks)
        : painter_(painter), axis_(axis), tracks_(tracks) {}

    /// The range, and its length in the ruler.
    void shade(TimeRange range, const QColor& color) const {
        if (!range.overlaps(axis_.range)) {
            return;
        }
        const int left = qFloor(axis_.xOf(range.start));
        const int right = std::max(xOf(range.end), left + 1);
        painter_.fillRect(left, 0, right - left, tracks_.height(), withAlpha(color, 0.12));
        drawLine(left, withAlpha(color, 0.8));
        drawLine(right - 1, withAlpha(color, 0.8));
        paintTag(painter_, toQt(formatDuration(range.length())), {middleOf(range), kRulerMiddle},
                 tracks_, color);
    }

    void drawPointer(Nanos time, bool withTime) const {
        drawLine(xOf(time), withAlpha(theme().text, 0.35));
        if (withTime) {
            paintTag(painter_, toQt(formatTime(time, axis_.lengthOf(1))), {xOf(time), kRulerMiddle},
                     tracks_, theme().muted);
        }
    }

    void drawMarker(Nanos time) const {
        painter_.fillRect(xOf(time) - 1, 0, 3, tracks_.height(), withAlpha(theme().canvas, 0.7));
        drawLine(xOf(time), theme().text);
    }

    void drawMark(const Mark& mark) const {
        for (const Nanos time : {mark.range.start, mark.range.end}) {
            painter_.fillRect(xOf(time), kRulerHeight, 1, tracks_.height(),
                              withAlpha(theme().link, 0.45));
        }
    }

    /// Its moment, and in the ruler the two stretches that are compared.
    void drawTransition(const Transition& change) const {
        drawMarker(change.time);
        for (const auto& [range, name] : {std::pair(change.before, QObject::tr("Before")),
                                          std::pair(change.after, QObject::tr("After"))}) {
            if (range.overlaps(axis_.range)) {
                painter_.fillRect(xOf(range.start), kRulerHeight - 3,
                                  xOf(range.end) - xOf(range.start), 2, theme().muted);
                paintTag(painter_, name, {middleOf(range), kRulerMiddle}, tracks_, theme().muted);
            }
        }
    }

    void drawMeasurement(const Measurement& measurement, int y) const {
        const auto [start, end] = std::minmax(measurement.from, measurement.to);
        if (end < axis_.range.start || start > axis_.range.end) {
            return;
        }
        drawMarker(start);
        drawMarker(end);
        const int width = xOf(end) - xOf(start);
        painter_.fillRect(xOf(start), y - 2, width, 4, withAlpha(theme().canvas, 0.7));
        painter_.fillRect(xOf(start), y - 1, width, 2, theme().text);
        paintTag(painter_, toQt(formatDuration(measurement.length())),
                 {middleOf({start, end}), y - kTagHeight + 4}, tracks_, theme().text);
    }

    int xOf(Nanos time) const { return qRound(axis_.xOf(time)); }

private:
    /// Of the part that is in view.
    int middleOf(TimeRange range) const {
        range = range.clippedTo(axis_.range);
        return (xOf(range.start) + xOf(range.end)) / 2;
    }

    void drawLine(int x, const QColor& color) const {
        painter_.fillRect(x, 0, 1, tracks_.height(), color);
    }

    QPainter& painter_;
    const TimeAxis& axis_;
    QRect tracks_;
};

} // namespace

void Guides::measureTo(TimeRange range) {
    if (isMeasuring && measurement) {
        measurement->to = range.start;
    } else if (isMeasuring) {
        measurement = Measurement{range.start, range.end};
    }
}

void paintGuides(QPainter& painter, const Guides& guides, const ViewState& state,
                 const TimeAxis& axis, const QRect& tracks, int scrollingTop) {
    const GuidePainter guide(painter, axis, tracks);
    const Selection& selection = state.selection();
    for (const Mark& mark : state.marks().all()) {
        guide.drawMark(mark);
    }
    if (state.transition()) {
        guide.drawTransition(*state.transition());
    }
    if (selection.hasRange()) {
        guide.shade(selection.range, theme().link);
    }
    guide.shade(guides.zoomBand, theme().text);
    if (guides.pointer) {
        // There, the ruler has the length of the range.
        const auto isAtPointer = [&](TimeRange range) {
            const Nanos reach = axis.lengthOf(2);
            return !range.empty() &&
                   TimeRange{range.start - reach, range.end + reach}.contains(*guides.pointer);
        };
        guide.drawPointer(*guides.pointer,
                          !isAtPointer(guides.zoomBand) &&
                              !(selection.hasRange() && isAtPointer(selection.range)));
    }
    if (guides.measurement) {
        guide.drawMeasurement(*guides.measurement,
                              guides.measurement->y.value_or(scrollingTop + 2 * kTagHeight));
    }
    const bool marks = guides.marker && axis.range.contains(guides.marker->time);
    if (marks) {
        guide.drawMarker(guides.marker->time);
    }
    if (!guides.notice.isEmpty()) {
        const int x = marks ? guide.xOf(guides.marker->time) : tracks.center().x();
        paintTag(painter, guides.notice, {x, kRulerMiddle}, tracks, theme().text);
    }
}

void paintTag(QPainter& painter, const QString& text, QPoint centre, const QRect& bounds,
              const QColor& color) {
    constexpr int kPadding = 7;
    painter.save();
    painter.setFont(scaledFont(painter.font(), 0.86));
    const QFontMetrics metrics = painter.fontMetrics();
    const QString shown = metrics.elidedText(text, Qt::ElideMiddle, bounds.width() - 2 * kPadding);
    QRect plate(0, 0, metrics.horizontalAdvance(shown) + 2 * kPadding, kTagHeight);
    plate.moveCenter(centre);
    plate.moveRight(std::min(plate.right(), bounds.right()));
    plate.moveLeft(std::max(plate.left(), bounds.left()));
    plate.moveTop(std::max(plate.top(), bounds.top()));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(plate, 4, 4);
    painter.setPen(theme().canvas);
    painter.drawText(plate, Qt::AlignCenter, shown);
    painter.restore();
}

} // namespace corelane::ui
