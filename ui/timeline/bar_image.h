#pragma once

#include <QImage>

#include <span>

namespace corelane::ui {

/// A strip of stacked bars, one for each device pixel, written straight into an image. That is far
/// faster than a `fillRect` for each.
class BarImage {
public:
    struct Part {
        double share = 0;
        QRgb color = 0;
    };

    /// All in device pixels. No bar that has anything in it is lower than `leastBar`.
    BarImage(int columns, int height, int leastBar);

    /// Stacks the parts from the bottom. Any part above 0 gets a pixel, so nothing vanishes.
    void setBar(int column, std::span<const Part> parts);

    /// A thin line at half height, under whatever bar is set afterwards.
    void setThread(int column, QRgb color);

    const QImage& image() const { return image_; }

private:
    void fill(int column, int fromBottom, int toBottom, QRgb color);

    QImage image_;
    QRgb* pixels_;
    int columns_;
    int height_;
    int leastBar_;
};

} // namespace corelane::ui
