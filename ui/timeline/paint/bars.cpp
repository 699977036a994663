#include "ui/timeline/paint/bars.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace corelane::ui {
namespace {

/// Four columns at once. GCC and clang turn this into SSE2 or NEON.
using Quad = std::int32_t __attribute__((vector_size(16)));
constexpr int kQuadColumns = 4;
/// A block is one cache line of each row of the image.
constexpr std::size_t kBlockQuads = 4;
constexpr int kBlockColumns = kQuadColumns * kBlockQuads;
using Block = std::array<Quad, kBlockQuads>;

Quad repeated(std::int32_t value) {
    return Quad{} + value;
}

/// A comparison of quads gives all ones where it holds.
Quad choose(Quad mask, Quad yes, Quad no) {
    return (yes & mask) | (no & ~mask);
}

Block loadBlock(const void* source) {
    Block block;
    std::memcpy(block.data(), source, sizeof block);
    return block;
}

/// The bits that are set in any column.
std::int32_t anyOf(const Block& block) {
    const Quad any = block[0] | block[1] | block[2] | block[3];
    return any[0] | any[1] | any[2] | any[3];
}

class BarPainter {
public:
    BarPainter(QImage& image, const QRect& area, const Bars& bars)
        : bars_(bars),
          pixels_(reinterpret_cast<QRgb*>(image.bits()) + area.left()),
          stride_(image.bytesPerLine() / static_cast<qsizetype>(sizeof(QRgb))),
          bottom_(area.bottom()),
          height_(area.height()),
          least_(std::max(1, qRound(bars.minShare * area.height()))),
          firstLevel_(std::max(0, area.bottom() + 1 - image.height())),
          endLevel_(std::min(area.height(), area.bottom() + 1)) {}

    void paintBlock(int x) const {
        if (!bars_.line.shares.empty()) {
            paintLine(x);
        }
        const Block tints = bars_.tints.empty() ? Block{} : loadBlock(&bars_.tints[x]);
        Block total{};
        Block level{};
        for (const BarLayer& layer : bars_.layers) {
            const Block shares = loadBlock(&layer.shares[x]);
            if (anyOf(shares) == 0) {
                continue;
            }
            Block top;
            Block colors;
            for (std::size_t i = 0; i < kBlockQuads; ++i) {
                total[i] += shares[i];
                top[i] = heightOf(total[i]);
                colors[i] =
                    choose(tints[i] == 0, repeated(static_cast<int>(layer.color)), tints[i]);
            }
            fill(x, level, top, colors);
            level = top;
        }
    }

private:
    Quad heightOf(Quad total) const {
        const Quad rounded = (total * height_ + kWholePortion / 2) >> kPortionBits;
        return choose(rounded < least_, repeated(least_), rounded) & (total > 0);
    }

    void paintLine(int x) const {
        const Block shares = loadBlock(&bars_.line.shares[x]);
        if (anyOf(shares) == 0) {
            return;
        }
        const int halfThickness = std::max(1, height_ / 12);
        Block from;
        Block to;
        Block colors;
        for (std::size_t i = 0; i < kBlockQuads; ++i) {
            from[i] = repeated(height_ / 2 - halfThickness);
            to[i] = repeated(height_ / 2 + halfThickness) & (shares[i] > 0);
            colors[i] = repeated(static_cast<int>(bars_.line.color));
        }
        fill(x, from, to, colors);
    }

    /// Levels count rows of pixels from the bottom of the strip.
    void fill(int x, const Block& from, const Block& to, const Block& colors) const {
        Quad lowest = from[0];
        Quad highest = to[0];
        for (std::size_t i = 1; i < kBlockQuads; ++i) {
            lowest = choose(from[i] < lowest, from[i], lowest);
            highest = choose(to[i] > highest, to[i], highest);
        }
        const int first = std::min({lowest[0], lowest[1], lowest[2], lowest[3]});
        const int end = std::max({highest[0], highest[1], highest[2], highest[3]});
        for (int level = std::max(first, firstLevel_); level < std::min(end, endLevel_); ++level) {
            QRgb* row = pixels_ + (bottom_ - level) * stride_ + x;
#pragma GCC unroll 4
            for (std::size_t i = 0; i < kBlockQuads; ++i) {
                Quad pixels;
                std::memcpy(&pixels, row + i * kQuadColumns, sizeof pixels);
                pixels = choose((to[i] > level) & ~(from[i] > level), colors[i], pixels);
                std::memcpy(row + i * kQuadColumns, &pixels, sizeof pixels);
            }
        }
    }

    const Bars& bars_;
    QRgb* pixels_;
    qsizetype stride_;
    int bottom_;
    int height_;
    int least_;
    /// The levels that lie inside the image.
    int firstLevel_;
    int endLevel_;
};

} // namespace

void paintBars(QImage& image, const QRect& area, const Bars& bars) {
    const int columns = std::min(area.width(), image.width() - area.left());
    if (columns < kBlockColumns) {
        return;
    }
    const BarPainter painter(image, area, bars);
    for (int x = 0; x < columns; x += kBlockColumns) {
        // The last block overlaps the one before, which paints those columns the same again.
        painter.paintBlock(std::min(x, columns - kBlockColumns));
    }
}

} // namespace corelane::ui
