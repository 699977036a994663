#pragma once

#include "ui/state/view_state.h"

class QMouseEvent;
class QWidget;

namespace corelane::ui {

/// Watches the input of a whole window, so that no panel need think of the selection's history.
/// A drag or a held key becomes one step, and the mouse's side buttons go back and forward.
class HistoryInput : public QObject {
    Q_OBJECT

public:
    HistoryInput(ViewState& state, QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Returns whether the event is used up.
    bool takeMouse(const QWidget& widget, const QMouseEvent& event);

    ViewState& state_;
    QWidget& window_;
    bool isButtonHeld_ = false;
};

} // namespace corelane::ui
