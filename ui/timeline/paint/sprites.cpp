#include "ui/timeline/paint/sprites.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace corelane::ui {
namespace {

constexpr QSize kMarkSize(12, 9);

void paintShape(QPainter& painter, const QColor& color, LegendShape shape) {
    painter.setPen(QPen(theme().canvas, 0.8));
    painter.setBrush(color);
    switch (shape) {
    case LegendShape::Square:
        painter.fillRect(QRectF(-4, -1, 8, 8), color);
        break;
    case LegendShape::Line:
        painter.fillRect(QRectF(-5, 2, 10, 2), color);
        break;
    case LegendShape::Dot:
        painter.drawEllipse(QPointF(0, 3.5), 2.8, 2.8);
        break;
    case LegendShape::Diamond:
        painter.drawPolygon(
            QPolygonF{{QPointF(0, -0.5), QPointF(4, 3.5), QPointF(0, 7.5), QPointF(-4, 3.5)}});
        break;
    case LegendShape::Down:
        painter.drawPolygon(QPolygonF{{QPointF(-4.5, 0), QPointF(4.5, 0), QPointF(0, 7)}});
        break;
    case LegendShape::Up:
        painter.drawPolygon(QPolygonF{{QPointF(-4.5, 7), QPointF(4.5, 7), QPointF(0, 0)}});
        break;
    case LegendShape::Arrow:
        painter.setPen(QPen(color, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawLine(QPointF(-5, 3.5), QPointF(4, 3.5));
        painter.drawPolyline(QPolygonF{{QPointF(1, 0.5), QPointF(4, 3.5), QPointF(1, 6.5)}});
        break;
    }
}

} // namespace

void Sprites::prepare(const QFont& font, double pixelRatio) {
    constexpr std::size_t kMaxWords = 5000;
    if (font != base_ || pixelRatio != pixelRatio_) {
        *this = {};
        base_ = font;
        pixelRatio_ = pixelRatio;
        fonts_ = {scaledFont(font, 0.92), scaledFont(font, 0.84),
                  scaledFont(font, 0.92, QFont::DemiBold)};
    }
    for (auto& words : words_) {
        if (words.size() > kMaxWords) {
            words.clear();
        }
    }
}

Sprites::Words& Sprites::wordsOf(const QString& text, Face face) {
    const auto [entry, isNew] = words_[indexOf(face)].try_emplace(text);
    if (isNew) {
        entry->second.text = text;
        entry->second.width = qCeil(QFontMetricsF(font(face)).horizontalAdvance(text));
    }
    return entry->second;
}

int Sprites::widthOf(const QString& text, Face face) {
    return wordsOf(text, face).width;
}

Sprites::Words* Sprites::elide(Words& words, Face face, int room, Qt::TextElideMode cut) {
    // About a character, so that zooming does not cut the text anew for each pixel.
    constexpr int kRoomStep = 6;
    constexpr int kFewestCharacters = 5;
    room -= room % kRoomStep;
    const auto [entry, isNew] = words.elided.try_emplace({room, cut});
    if (isNew) {
        const QString shown = QFontMetrics(font(face)).elidedText(words.text, cut, room);
        entry->second = shown.size() >= kFewestCharacters ? &wordsOf(shown, face) : nullptr;
    }
    return entry->second;
}

QImage Sprites::blank(QSize size) const {
    QImage picture(qCeil(size.width() * pixelRatio_), qCeil(size.height() * pixelRatio_),
                   QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(pixelRatio_);
    picture.fill(Qt::transparent);
    return picture;
}

const QImage& Sprites::pictureOf(Words& words, Face face, QRgb color) {
    for (const auto& [ink, picture] : words.pictures) {
        if (ink == color) {
            return picture;
        }
    }
    const QFontMetrics metrics(font(face));
    QImage& picture =
        words.pictures.emplace_back(color, blank({words.width + 1, metrics.height()})).second;
    QPainter painter(&picture);
    painter.setFont(font(face));
    painter.setPen(QColor(color));
    painter.drawText(0, metrics.ascent(), words.text);
    return picture;
}

void Sprites::draw(QPainter& painter, QPointF topLeft, const QImage& picture) const {
    // Between two device pixels, it would blur.
    painter.drawImage(QPointF((topLeft * pixelRatio_).toPoint()) / pixelRatio_, picture);
}

int Sprites::drawText(QPainter& painter, const QRectF& rect, const QString& text, Face face,
                      const QColor& color, Qt::TextElideMode cut) {
    const int room = qFloor(rect.width());
    if (text.isEmpty() || room <= 0) {
        return 0;
    }
    Words* words = &wordsOf(text, face);
    words = words->width <= room ? words : elide(*words, face, room, cut);
    if (words == nullptr) {
        return 0;
    }
    const QImage& picture = pictureOf(*words, face, color.rgb());
    draw(painter, {rect.left(), rect.center().y() - picture.height() / pixelRatio_ / 2}, picture);
    return words->width;
}

void Sprites::drawMark(QPainter& painter, double x, double top, const QColor& color,
                       LegendShape shape) {
    const QPointF anchor(kMarkSize.width() / 2.0, 1);
    QImage& picture = marks_[{shape, color.rgba(), theme().canvas.rgb()}];
    if (picture.isNull()) {
        picture = blank(kMarkSize);
        QPainter shapePainter(&picture);
        shapePainter.setRenderHint(QPainter::Antialiasing);
        shapePainter.translate(anchor);
        paintShape(shapePainter, color, shape);
    }
    draw(painter, QPointF(x, top) - anchor, picture);
}

} // namespace corelane::ui
