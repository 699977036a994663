#include "ui/timeline/paint/screen_pixels.h"

#include <QPaintEngine>
#include <QWidget>

namespace corelane::ui {

QImage pixelsOf(const QPainter& painter, const QWidget& widget) {
    const QPaintEngine& engine = *painter.paintEngine();
    auto* const screen = dynamic_cast<QImage*>(engine.paintDevice());
    if (screen == nullptr || (screen->format() != QImage::Format_RGB32 &&
                              screen->format() != QImage::Format_ARGB32_Premultiplied)) {
        return {};
    }
    const QRectF exact = painter.deviceTransform().mapRect(QRectF(widget.rect()));
    const QRect area = exact.toRect();
    const double pixelRatio = widget.devicePixelRatioF();
    if (exact != area || exact.size() != QSizeF(widget.size()) * pixelRatio ||
        !screen->rect().contains(area) || engine.systemClip() != QRegion(area)) {
        return {};
    }
    // The image is being painted on, so nothing else shares it; but it must not be made to check.
    auto* const line = const_cast<uchar*>(screen->constScanLine(area.top()));
    QImage pixels(line + area.left() * sizeof(QRgb), area.width(), area.height(),
                  screen->bytesPerLine(), QImage::Format_RGB32);
    pixels.setDevicePixelRatio(pixelRatio);
    return pixels;
}

} // namespace corelane::ui
