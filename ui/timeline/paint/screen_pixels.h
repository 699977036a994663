#pragma once

#include <QImage>

class QPainter;
class QWidget;

namespace corelane::ui {

/// The pixels that the painter is painting the widget into, as an image that shares them. Painting
/// there saves a copy that takes as long as all the lanes do. Null unless they are in memory, have
/// 32 bits, are not transformed, and are all being painted.
QImage pixelsOf(const QPainter& painter, const QWidget& widget);

} // namespace corelane::ui
