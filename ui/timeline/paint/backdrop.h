#pragma once

#include "core/analysis/findings/finding.h"
#include "ui/timeline/time_axis.h"

#include <QImage>

#include <span>
#include <vector>

class QPainter;

namespace corelane::ui {

/// What lies behind the lanes: the canvas, tinted during findings. It is the same in every row of
/// pixels, so one is worked out and copied, however many findings there are.
class Backdrop {
public:
    /// The tint reaches from `top` to `bottom`. Later findings cover earlier ones.
    Backdrop(QImage& image, const TimeAxis& axis, std::span<const Finding* const> findings, int top,
             int bottom);

    void clear(int top, int bottom) const;
    /// Lines at both ends of each finding that is wide, across one row.
    void drawEdges(QPainter& painter, const QRect& row) const;

private:
    int inDevicePixels(double length) const { return qRound(length * image_.devicePixelRatio()); }

    QImage& image_;
    TimeAxis axis_;
    int top_;
    int bottom_;
    std::vector<QRgb> plain_;
    std::vector<QRgb> tinted_;
    std::vector<const Finding*> wide_;
};

} // namespace corelane::ui
