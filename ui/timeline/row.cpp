#include "ui/timeline/row.h"

#include "ui/panels/inspection_html.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

int inDevicePixels(const QPainter& painter, int length) {
    return std::max(1, qRound(length * painter.device()->devicePixelRatioF()));
}

} // namespace

RowCanvas::RowCanvas(QPainter& target, const ViewState& shown, const TimelineStyle& look,
                     const TimeAxis& timeAxis, int fullWidth)
    : painter(target),
      state(shown),
      style(look),
      axis(timeAxis),
      width(fullWidth),
      edges(timeAxis.edges(inDevicePixels(target, timeAxis.width))),
      font(scaledFont(target.font(), 0.92)),
      smallFont(scaledFont(target.font(), 0.84)),
      boldFont(scaledFont(target.font(), 0.92, QFont::DemiBold)) {}

BarImage RowCanvas::makeBars(int height) const {
    // A lone sample is all that there is to see of a quiet thread, so it must not get lost.
    const bool sampled = state.trace().threadLaneSource == LaneSource::Samples;
    return {static_cast<int>(edges.size()) - 1, inDevicePixels(painter, height),
            inDevicePixels(painter, sampled ? 3 : 1)};
}

void RowCanvas::drawBars(const BarImage& bars, int top, int height) const {
    painter.drawImage(QRect(axis.left, top, axis.width, height), bars.image());
}

void RowCanvas::hatchLost(int top, int height) const {
    for (const TimeRange gap : state.trace().lost) {
        hatchUnknown(gap, top, height);
    }
}

void RowCanvas::drawLabel(int height, int indent, const QString& name, const QString& figure,
                          const QColor& color) const {
    constexpr int kGap = 10;
    QRect rect(indent, 0, kLabelWidth - indent - kGap, height);
    painter.setFont(smallFont);
    painter.setPen(theme().muted);
    painter.drawText(rect, Qt::AlignRight | Qt::AlignVCenter, figure);
    rect.adjust(0, 0, figure.isEmpty() ? 0 : -painter.fontMetrics().horizontalAdvance(figure) - 4,
                0);
    painter.setFont(font);
    painter.setPen(color.isValid() ? color : theme().text);
    painter.drawText(rect, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(name, Qt::ElideMiddle, rect.width()));
}

void RowCanvas::hatchUnknown(TimeRange range, int top, int height) const {
    if (range.clippedTo(axis.range).length() > axis.lengthOf(2)) {
        painter.fillRect(rectOf(range, top, height), QBrush(theme().blocked, Qt::BDiagPattern));
    }
}

QRectF RowCanvas::rectOf(TimeRange range, double top, double height) const {
    range = range.clippedTo(axis.range);
    const double left = axis.xOf(range.start);
    return {left, top, std::max(axis.xOf(range.end) - left, 1.0), height};
}

void RowCanvas::drawTextIn(const QRectF& rect, const QString& text, const QColor& color) const {
    constexpr int kPadding = 5;
    constexpr int kFewestCharacters = 5;
    const QRectF inner = rect.adjusted(kPadding, 0, -kPadding, 0);
    painter.setFont(smallFont);
    // Thread ids differ at the end.
    const Qt::TextElideMode cut = text.startsWith("0x") ? Qt::ElideLeft : Qt::ElideRight;
    const QString shown = painter.fontMetrics().elidedText(text, cut, qFloor(inner.width()));
    if (shown == text || shown.size() >= kFewestCharacters) {
        painter.setPen(color);
        painter.drawText(inner, Qt::AlignVCenter | Qt::TextDontClip, shown);
    }
}

std::optional<Moment> Row::momentAt(const ViewState&, const RowPoint&) const {
    return std::nullopt;
}

std::optional<TimeRange> Row::rangeAt(const ViewState&, const RowPoint&) const {
    return std::nullopt;
}

QString Row::toolTip(const ViewState& state, const RowPoint& point) const {
    const std::optional<Moment> moment = point.onLabel ? std::nullopt : momentAt(state, point);
    return moment ? fieldsHtml(inspect(state.trace(), *moment), Wrapping::None) : QString();
}

bool Row::holds(const Moment&) const {
    return false;
}

std::pair<int, int> Row::bandOf(const Moment&) const {
    return {0, height()};
}

QBrush sampledPattern() {
    return {withAlpha(theme().canvas, 0.45), Qt::BDiagPattern};
}

void drawMark(QPainter& painter, double x, double top, const QColor& color, LegendShape shape) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(x, top);
    painter.setPen(QPen(theme().canvas, 0.8));
    painter.setBrush(color);
    if (shape == LegendShape::Dot) {
        painter.drawEllipse(QPointF(0, 3.5), 2.8, 2.8);
    } else if (shape == LegendShape::Diamond) {
        painter.drawPolygon(
            QPolygonF{{QPointF(0, -0.5), QPointF(4, 3.5), QPointF(0, 7.5), QPointF(-4, 3.5)}});
    } else {
        const double base = shape == LegendShape::Down ? 0 : 7;
        painter.drawPolygon(
            QPolygonF{{QPointF(-4.5, base), QPointF(4.5, base), QPointF(0, 7 - base)}});
    }
    painter.restore();
}

} // namespace corelane::ui
