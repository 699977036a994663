#include "ui/timeline/header_rows.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

class RulerRow final : public Row {
public:
    int height() const override { return kRulerHeight; }

    void paint(const RowCanvas& canvas) const override {
        constexpr int kTickSpacing = 110;
        const TimeAxis& axis = canvas.axis;
        const Nanos step = axis.tickStep(kTickSpacing);
        for (Nanos time = (axis.range.start + step - 1ns) / step * step; time < axis.range.end;
             time += step) {
            const int x = qRound(axis.xOf(time));
            const QString label = toQt(formatTime(time, step));
            canvas.painter.fillRect(x, 4, 1, height() - 6, theme().line);
            if (x + QFontMetrics(canvas.smallFont).horizontalAdvance(label) + 10 < canvas.width) {
                canvas.drawTextIn(QRectF(x, 0, kTickSpacing, height()), label, theme().muted);
            }
        }
        const Selection& selection = canvas.state.selection();
        if (selection.hasRange()) {
            canvas.drawLabel(height(), 12, QObject::tr("Selected"),
                             toQt(formatDuration(selection.range.length())));
        }
    }
};

class HeadingRow final : public Row {
public:
    explicit HeadingRow(GroupHeading heading) : heading_(std::move(heading)) {}

    int height() const override { return 23; }
    QString groupKey() const override { return heading_.key; }

    void paint(const RowCanvas& canvas) const override {
        QPainter& painter = canvas.painter;
        const QRect band(0, 2, canvas.width, height() - 3);
        painter.fillRect(band, theme().panel);
        painter.fillRect(band.adjusted(0, 0, 3 - canvas.width, 0), heading_.color);
        drawDisclosure(painter, QPointF(15, band.center().y() + 1));

        const QRect titleRect = band.adjusted(26, 0, -kRightMargin, 0);
        painter.setFont(canvas.boldFont);
        painter.setPen(theme().text);
        const QString title =
            painter.fontMetrics().elidedText(heading_.title, Qt::ElideMiddle, titleRect.width());
        painter.drawText(titleRect, Qt::AlignVCenter, title);
        QRect rest = titleRect.adjusted(painter.fontMetrics().horizontalAdvance(title), 0, 0, 0);
        painter.setFont(canvas.font);
        painter.setPen(theme().muted);
        painter.drawText(rest, Qt::AlignVCenter, heading_.detail);
        rest.adjust(painter.fontMetrics().horizontalAdvance(heading_.detail), 0, 0, 0);
        if (heading_.open) {
            drawLegend(canvas, rest);
        }
    }

private:
    void drawDisclosure(QPainter& painter, QPointF centre) const {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(centre);
        painter.rotate(heading_.open ? 0 : -90);
        painter.setPen(QPen(theme().muted, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF{{QPointF(-3.5, -2), QPointF(0, 1.5), QPointF(3.5, -2)}});
        painter.restore();
    }

    void drawLegend(const RowCanvas& canvas, const QRect& room) const {
        constexpr int kSwatch = 8;
        constexpr int kGap = 16;
        QPainter& painter = canvas.painter;
        painter.setFont(canvas.smallFont);
        int right = room.right();
        for (auto entry = heading_.legend.rbegin(); entry != heading_.legend.rend(); ++entry) {
            if (entry->holdsIn && !entry->holdsIn(canvas.style)) {
                continue;
            }
            const int textLeft = right - painter.fontMetrics().horizontalAdvance(entry->text);
            const QRect swatch(textLeft - kSwatch - 5, room.center().y() - 3, kSwatch, kSwatch);
            if (swatch.left() < room.left() + kGap) {
                break;
            }
            if (entry->shape != LegendShape::Square) {
                drawMark(painter, swatch.center().x() + 1, swatch.top() + 1, entry->color,
                         entry->shape);
            } else {
                painter.fillRect(swatch, entry->color);
            }
            painter.setPen(theme().muted);
            painter.drawText(QRect(textLeft, room.top(), right - textLeft + 2, room.height()),
                             Qt::AlignVCenter, entry->text);
            right = swatch.left() - kGap;
        }
    }

    GroupHeading heading_;
};

class MessageRow final : public Row {
public:
    explicit MessageRow(QString message) : message_(std::move(message)) {}

    int height() const override { return 90; }

    void paint(const RowCanvas& canvas) const override {
        canvas.painter.setFont(canvas.font);
        canvas.painter.setPen(theme().muted);
        canvas.painter.drawText(QRect(40, 0, canvas.width - 80, height()),
                                Qt::AlignCenter | Qt::TextWordWrap, message_);
    }

private:
    QString message_;
};

} // namespace

std::unique_ptr<Row> makeRulerRow() {
    return std::make_unique<RulerRow>();
}

std::unique_ptr<Row> makeHeadingRow(GroupHeading heading) {
    return std::make_unique<HeadingRow>(std::move(heading));
}

std::unique_ptr<Row> makeMessageRow(QString message) {
    return std::make_unique<MessageRow>(std::move(message));
}

} // namespace corelane::ui
