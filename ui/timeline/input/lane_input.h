#pragma once

#include "ui/timeline/lane_view.h"

#include <optional>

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
    enum class DragMode { Select, Pan, Zoom, Measure, WidenNames };

    struct Drag {
        DragMode mode = DragMode::Select;
        QPoint origin;
        Nanos originTime{};
        int originScroll = 0;
        bool moved = false;
    };

    bool viewportEvent(QEvent* event);
    bool wheel(QEvent* event);
    void press(const QMouseEvent& event);
    void hover(QPoint position);
    void dragTo(Drag& drag, QPoint position);
    void release(const QMouseEvent& event);
    void click(QPoint position, Qt::KeyboardModifiers modifiers);
    void doubleClick(const QMouseEvent& event);
    void showToolTip(QPoint position);

    bool isOnEdgeOfNames(QPoint position) const;
    RowPoint pointOn(const PlacedRow& row, QPoint position) const;
    TimeRange draggedRange(const Drag& drag, QPoint position) const;
    /// The time there, or else the nearer end of the interval there, if that is close by.
    Nanos snappedTimeAt(QPoint position) const;

    LaneView& view_;
    ViewState& state_;
    std::optional<Drag> drag_;
};

/// Zooms for Ctrl+wheel and pinch, and pans for sideways scrolling. False for any other event.
bool navigateByWheel(QEvent* event, const TimeAxis& axis, ViewState& state);

} // namespace corelane::ui
