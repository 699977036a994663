#pragma once

#include "ui/timeline/lane_view.h"

class QKeyEvent;
class QMouseEvent;

namespace corelane::ui {

/// Turns the mouse, trackpad and keys on a LaneView into changes of the view state.
class LaneInput : public QObject {
    Q_OBJECT

public:
    LaneInput(LaneView& view, ViewState& state);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class DragMode { Select, Pan, Zoom };

    struct Drag {
        DragMode mode = DragMode::Select;
        QPoint origin;
        Nanos originTime{};
        bool moved = false;
    };

    bool viewportEvent(QEvent* event);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void click(QPoint position);
    void doubleClick(QPoint position);
    void showToolTip(QPoint position);

    bool pressKey(const QKeyEvent& event);
    void stepThread(int direction);
    void stepInterval(int direction);
    void moveSelectionEnd(int direction);

    RowPoint pointOn(const PlacedRow& row, QPoint position) const;
    TimeRange draggedRange(const Drag& drag, QPoint position) const;

    LaneView& view_;
    ViewState& state_;
    std::optional<Drag> drag_;
};

/// Zooms for Ctrl+wheel and pinch, and pans for sideways scrolling. False for any other event.
bool navigateByWheel(QEvent* event, const TimeAxis& axis, ViewState& state);

} // namespace corelane::ui
