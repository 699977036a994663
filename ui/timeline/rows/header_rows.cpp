#include "ui/timeline/rows/header_rows.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/rows/state_rows.h"

namespace corelane::ui {
namespace {

constexpr int kHeaderIndent = 26;

class RulerRow final : public Row {
public:
    int height() const override { return kRulerHeight; }

    void paint(RowCanvas& canvas) const override {
        constexpr int kTickSpacing = 110;
        constexpr int kPadding = 5;
        const TimeAxis& axis = canvas.axis;
        const Nanos step = axis.tickStep(kTickSpacing);
        // Few of these labels come again, so they are not worth a sprite.
        QPainter& painter = canvas.painter;
        painter.setFont(canvas.sprites.font(Face::Small));
        painter.setPen(theme().muted);
        const QFontMetrics metrics = painter.fontMetrics();
        const int baseline = (height() + metrics.capHeight()) / 2;
        for (Nanos time = (axis.range.start + step - 1ns) / step * step; time < axis.range.end;
             time += step) {
            const int x = qRound(axis.xOf(time));
            const QString label = toQt(formatTime(time, step));
            painter.fillRect(x, 4, 1, height() - 6, theme().line);
            if (x + kTickSpacing < canvas.width ||
                x + metrics.horizontalAdvance(label) + 2 * kPadding < canvas.width) {
                painter.drawText(x + kPadding, baseline, label);
            }
        }
    }
};

class HeadingRow final : public Row {
public:
    HeadingRow(GroupHeading heading, bool open) : heading_(std::move(heading)), open_(open) {}

    int height() const override { return kTitleHeight + heading_.stripHeight; }

    void paint(RowCanvas& canvas) const override {
        QPainter& painter = canvas.painter;
        const QRect band(0, 2, canvas.width, kTitleHeight - 3);
        painter.fillRect(band, theme().panel);
        painter.fillRect(band.adjusted(0, 0, 3 - canvas.width, 0),
                         heading_.color.isValid() ? heading_.color : theme().blocked);
        drawDisclosure(painter, QPointF(15, band.center().y() + 1), open_);

        QRect rest = band.adjusted(kHeaderIndent, 0, -kRightMargin, 0);
        rest.setLeft(rest.left() + canvas.sprites.drawText(painter, rest, heading_.title,
                                                           Face::Bold, theme().text,
                                                           Qt::ElideMiddle));
        rest.setLeft(rest.left() + canvas.sprites.drawText(painter, rest, heading_.detail,
                                                           Face::Normal, theme().muted));
        drawLegend(canvas, rest);
        if (heading_.stripHeight > 0) {
            paintStateStrip(canvas, heading_.process, kTitleHeight - 1, heading_.stripHeight);
        }
    }

    /// The whole legend, for when the row has no room for it.
    QString toolTip(const ViewState& state, const RowPoint& point) const override {
        if (heading_.stripHeight > 0 && point.y >= kTitleHeight - 2 && !point.onLabel) {
            return describeStateAt(state, heading_.process, point);
        }
        constexpr std::array kGlyphs{"■", "▼", "▲", "◆", "●", "▬", "→"};
        QStringList lines;
        for (const LegendEntry& entry : legend()) {
            lines << "<nobr>" + colored(kGlyphs[indexOf(entry.shape)], entry.color) + ' ' +
                         entry.text.toHtmlEscaped() + "</nobr>";
        }
        return lines.join("<br>");
    }

private:
    static constexpr int kTitleHeight = 23;

    Legend legend() const { return open_ && heading_.legend ? heading_.legend() : Legend(); }

    /// Right-aligned. The last entries give way to an ellipsis when not all fit.
    void drawLegend(RowCanvas& canvas, const QRect& room) const {
        constexpr int kGap = 13;
        constexpr int kSwatch = 13;
        constexpr int kWidestText = 130;
        const QString ellipsis = "…";
        Sprites& sprites = canvas.sprites;
        const auto textWidth = [&](const LegendEntry& entry) {
            return std::min(sprites.widthOf(entry.text, Face::Small), kWidestText);
        };
        Legend entries = legend();
        int needed = 0;
        for (const LegendEntry& entry : entries) {
            needed += kGap + kSwatch + textWidth(entry);
        }
        const bool isCut = needed > room.width();
        needed += isCut ? kGap + sprites.widthOf(ellipsis, Face::Small) : 0;
        for (; needed > room.width() && !entries.empty(); entries.pop_back()) {
            needed -= kGap + kSwatch + textWidth(entries.back());
        }
        int x = room.right() + 1 - needed + kGap;
        for (const LegendEntry& entry : entries) {
            sprites.drawMark(canvas.painter, x + 4, room.center().y() - 2, entry.color,
                             entry.shape);
            sprites.drawText(canvas.painter,
                             QRect(x + kSwatch, room.top(), kWidestText, room.height()), entry.text,
                             Face::Small, theme().muted, Qt::ElideMiddle);
            x += kSwatch + textWidth(entry) + kGap;
        }
        if (isCut && !entries.empty()) {
            sprites.drawText(canvas.painter, QRect(x, room.top(), kWidestText, room.height()),
                             ellipsis, Face::Small, theme().muted);
        }
    }

    GroupHeading heading_;
    bool open_;
};

class MessageRow final : public Row {
public:
    explicit MessageRow(QString message) : message_(std::move(message)) {}

    int height() const override { return 90; }

    void paint(RowCanvas& canvas) const override {
        canvas.painter.setFont(canvas.sprites.font(Face::Normal));
        canvas.painter.setPen(theme().muted);
        canvas.painter.drawText(QRect(40, 0, canvas.width - 80, height()),
                                Qt::AlignCenter | Qt::TextWordWrap, message_);
    }

private:
    QString message_;
};

class FootnoteRow final : public Row {
public:
    explicit FootnoteRow(QString text) : text_(std::move(text)) {}

    int height() const override { return 22; }

    void paint(RowCanvas& canvas) const override {
        canvas.sprites.drawText(canvas.painter,
                                QRect(kHeaderIndent, 0, canvas.width - kHeaderIndent, height()),
                                text_, Face::Small, theme().muted);
    }

private:
    QString text_;
};

} // namespace

void drawDisclosure(QPainter& painter, QPointF centre, bool open) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.rotate(open ? 0 : -90);
    painter.setPen(QPen(theme().muted, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF{{QPointF(-3.5, -2), QPointF(0, 1.5), QPointF(3.5, -2)}});
    painter.restore();
}

std::unique_ptr<Row> makeRulerRow() {
    return std::make_unique<RulerRow>();
}

std::unique_ptr<Row> makeHeadingRow(GroupHeading heading, bool open) {
    return std::make_unique<HeadingRow>(std::move(heading), open);
}

std::unique_ptr<Row> makeMessageRow(QString message) {
    return std::make_unique<MessageRow>(std::move(message));
}

std::unique_ptr<Row> makeFootnoteRow(QString text) {
    return std::make_unique<FootnoteRow>(std::move(text));
}

} // namespace corelane::ui
