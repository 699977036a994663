#include "ui/timeline/paint/backdrop.h"

#include "ui/theme/theme.h"
#include "ui/timeline/rows/status_rows.h"

#include <QPainter>

#include <algorithm>
#include <cstring>

namespace corelane::ui {

Backdrop::Backdrop(QImage& image, const TimeAxis& axis, std::span<const Finding* const> findings,
                   int top, int bottom)
    : image_(image),
      axis_(axis),
      top_(top),
      bottom_(bottom),
      plain_(static_cast<std::size_t>(image.width()), theme().canvas.rgb()),
      tinted_(plain_) {
    constexpr int kNarrowestWithEdges = 100;
    constexpr double kTint = 0.07;
    for (const Finding* finding : findings) {
        const TimeRange range = finding->range.clippedTo(axis.range);
        if (range.empty()) {
            continue;
        }
        const int left = std::min(inDevicePixels(axis.xOf(range.start)), image.width());
        const int right = std::min(inDevicePixels(axis.xOf(range.end)), image.width());
        if (left < right) {
            std::fill(tinted_.begin() + left, tinted_.begin() + right,
                      mix(theme().canvas, colorOf(*finding), kTint).rgb());
        }
        if (right - left >= inDevicePixels(kNarrowestWithEdges)) {
            wide_.push_back(finding);
        }
    }
}

void Backdrop::clear(int top, int bottom) const {
    const int end = std::min(inDevicePixels(bottom), image_.height());
    for (int y = inDevicePixels(top); y < end; ++y) {
        const bool isTinted = y >= inDevicePixels(top_) && y < inDevicePixels(bottom_);
        const std::vector<QRgb>& line = isTinted ? tinted_ : plain_;
        std::memcpy(image_.scanLine(y), line.data(), line.size() * sizeof(QRgb));
    }
}

void Backdrop::drawEdges(QPainter& painter, const QRect& row) const {
    for (const Finding* finding : wide_) {
        const TimeRange range = finding->range;
        for (const int x : {qFloor(axis_.xOf(range.start)), qRound(axis_.xOf(range.end)) - 1}) {
            if (x >= axis_.left && x <= row.right()) {
                painter.fillRect(x, row.top(), 1, row.height(), colorOf(*finding));
            }
        }
    }
}

} // namespace corelane::ui
