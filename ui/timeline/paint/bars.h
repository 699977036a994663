#pragma once

#include "core/analysis/timeline/share_pyramid.h"

#include <QImage>
#include <QtMath>

#include <algorithm>
#include <span>
#include <vector>

namespace corelane::ui {

/// Any fraction above 0 gives a share above 0.
inline Portion portionOf(double fraction) {
    return fraction > 0 ? qCeil(std::min(fraction, 1.0) * kWholePortion) : 0;
}

struct BarLayer {
    /// One for each column.
    std::span<const Portion> shares;
    QRgb color = 0;
};

/// A strip of stacked bars, one for each column of device pixels.
struct Bars {
    /// From the bottom up.
    std::vector<BarLayer> layers{};
    /// Drawn as a thin line at half height, behind the bars, wherever it has any share.
    BarLayer line{};
    /// Empty, or one for each column. Any but 0 takes the place of the layers' colours.
    std::span<const QRgb> tints{};
    /// No bar that has anything in it is lower than this share of the strip, or than a pixel.
    double minShare = 0;
};

/// Writes straight into the pixels of a 32-bit image, which is far faster than a `fillRect` for
/// each bar. The area is in device pixels, and may reach beyond the top or the bottom.
void paintBars(QImage& image, const QRect& area, const Bars& bars);

} // namespace corelane::ui
