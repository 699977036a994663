#include "ui/shell/history_input.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QWidget>

namespace corelane::ui {

HistoryInput::HistoryInput(ViewState& state, QWidget& window)
    : QObject(&state), state_(state), window_(window) {
    qApp->installEventFilter(this);
}

bool HistoryInput::eventFilter(QObject* watched, QEvent* event) {
    if (!watched->isWidgetType()) {
        return false;
    }
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
        return takeMouse(*static_cast<QWidget*>(watched), *static_cast<QMouseEvent*>(event));
    case QEvent::ShortcutOverride: // Precedes each key press, even one that a shortcut then takes.
    case QEvent::KeyRelease:
        if (!isButtonHeld_ && !static_cast<QKeyEvent*>(event)->isAutoRepeat()) {
            event->type() == QEvent::KeyRelease ? state_.endGesture() : state_.beginGesture();
        }
        return false;
    default:
        return false;
    }
}

bool HistoryInput::takeMouse(const QWidget& widget, const QMouseEvent& event) {
    const bool isPress = event.type() != QEvent::MouseButtonRelease;
    const Qt::MouseButton button = event.button();
    if (button != Qt::BackButton && button != Qt::ForwardButton) {
        isButtonHeld_ = isPress;
        isPress ? state_.beginGesture() : state_.endGesture();
        return false;
    }
    if (widget.window() != &window_) {
        return false;
    }
    if (isPress) {
        button == Qt::BackButton ? state_.goBack() : state_.goForward();
    }
    return true;
}

} // namespace corelane::ui
