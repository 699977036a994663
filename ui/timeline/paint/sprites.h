#pragma once

#include <QFont>
#include <QImage>
#include <QString>

#include <array>
#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

class QPainter;

namespace corelane::ui {

enum class Face { Normal, Small, Bold };
enum class LegendShape { Square, Down, Up, Diamond, Dot, Line, Arrow };

/// Small pictures of the words and marks that lanes draw by the thousand. Copying one is tens of
/// times as fast as laying out its text or its outline again.
class Sprites {
public:
    /// Call it before each frame. It forgets what no longer fits, or has piled up.
    void prepare(const QFont& font, double pixelRatio);

    const QFont& font(Face face) const { return fonts_[static_cast<std::size_t>(face)]; }
    int widthOf(const QString& text, Face face);

    /// Left-aligned and centred in height. Text that is too wide is elided, or left out where too
    /// little of it would remain. Returns the width that it took.
    int drawText(QPainter& painter, const QRectF& rect, const QString& text, Face face,
                 const QColor& color, Qt::TextElideMode cut = Qt::ElideRight);

    /// A small shape that hangs from `top`.
    void drawMark(QPainter& painter, double x, double top, const QColor& color, LegendShape shape);

private:
    /// One text in one face.
    struct Words {
        int width = 0;
        /// What is left of it in each width. Null where that is too little.
        std::map<std::pair<int, Qt::TextElideMode>, Words*> elided;
        std::vector<std::pair<QRgb, QImage>> pictures;
        QString text;
    };

    Words& wordsOf(const QString& text, Face face);
    Words* elide(Words& words, Face face, int room, Qt::TextElideMode cut);
    const QImage& pictureOf(Words& words, Face face, QRgb color);
    QImage blank(QSize size) const;
    void draw(QPainter& painter, QPointF topLeft, const QImage& picture) const;

    static constexpr std::size_t kFaceCount = 3;

    QFont base_;
    double pixelRatio_ = 0;
    std::array<QFont, kFaceCount> fonts_;
    std::array<std::unordered_map<QString, Words>, kFaceCount> words_;
    /// By shape, colour, and the colour of the outline.
    std::map<std::tuple<LegendShape, QRgb, QRgb>, QImage> marks_;
};

} // namespace corelane::ui
