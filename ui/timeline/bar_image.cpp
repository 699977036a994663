#include "ui/timeline/bar_image.h"

namespace corelane::ui {

BarImage::BarImage(int columns, int height, int leastBar)
    : image_(columns, height, QImage::Format_ARGB32_Premultiplied),
      pixels_(reinterpret_cast<QRgb*>(image_.bits())),
      columns_(columns),
      height_(height),
      leastBar_(leastBar) {
    image_.fill(Qt::transparent);
}

void BarImage::setBar(int column, std::span<const Part> parts) {
    double total = 0;
    int level = 0;
    for (const Part& part : parts) {
        if (part.share > 0) {
            total += part.share;
            const int top =
                std::min(std::max({qRound(total * height_), level + 1, leastBar_}), height_);
            fill(column, level, top, part.color);
            level = top;
        }
    }
}

void BarImage::setThread(int column, QRgb color) {
    const int halfThickness = std::max(1, height_ / 12);
    fill(column, height_ / 2 - halfThickness, height_ / 2 + halfThickness, color);
}

void BarImage::fill(int column, int fromBottom, int toBottom, QRgb color) {
    for (int y = std::max(fromBottom, 0); y < std::min(toBottom, height_); ++y) {
        pixels_[static_cast<std::ptrdiff_t>(height_ - 1 - y) * columns_ + column] = color;
    }
}

} // namespace corelane::ui
