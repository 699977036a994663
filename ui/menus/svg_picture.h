#pragma once

#include <QByteArray>

class QWidget;

namespace corelane::ui {

/// The widget as it looks now. Text stays text and shapes stay shapes; what the widget draws from
/// an image is embedded as one.
QByteArray svgOf(QWidget& widget);

} // namespace corelane::ui
