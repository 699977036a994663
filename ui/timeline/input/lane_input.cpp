#include "ui/timeline/input/lane_input.h"

#include "ui/timeline/input/lane_commands.h"
#include "ui/timeline/input/lane_keys.h"

#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace corelane::ui {
namespace {

constexpr int kEdgeOfNames = 8;

/// The overview's axis reaches beyond what is in view.
void zoomAbout(double x, double factor, const TimeAxis& axis, ViewState& state) {
    state.zoom(factor, std::clamp(axis.timeAt(x), state.visible().start, state.visible().end));
}

bool navigateByScrolling(const QWheelEvent& event, const TimeAxis& axis, ViewState& state) {
    constexpr double kZoomPerNotch = 1.3;
    constexpr double kAnglePerNotch = 120;
    const QPoint angle = event.angleDelta();
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        zoomAbout(event.position().x(), std::pow(kZoomPerNotch, angle.y() / kAnglePerNotch), axis,
                  state);
        return true;
    }
    // A trackpad reports pixels; a wheel only its angle.
    const QPoint delta = event.pixelDelta().isNull() ? angle / 2 : event.pixelDelta();
    const bool sideways = std::abs(delta.x()) > std::abs(delta.y());
    if (!sideways && !event.modifiers().testFlag(Qt::ShiftModifier)) {
        return false;
    }
    if (const int pixels = sideways ? delta.x() : delta.y(); pixels != 0) {
        const Nanos distance = std::max(axis.lengthOf(std::abs(pixels)), 1ns);
        state.pan(pixels > 0 ? -distance : distance);
    }
    return true;
}

bool navigateByGesture(const QNativeGestureEvent& gesture, const TimeAxis& axis, ViewState& state) {
    constexpr double kSmartZoom = 4;
    if (gesture.gestureType() == Qt::ZoomNativeGesture) {
        zoomAbout(gesture.position().x(), std::exp(gesture.value()), axis, state);
    } else if (gesture.gestureType() != Qt::SmartZoomNativeGesture) {
        return false;
    } else if (state.visible() == state.extent()) {
        zoomAbout(gesture.position().x(), kSmartZoom, axis, state);
    } else {
        state.show(state.extent());
    }
    return true;
}

Picking pickingOf(Qt::KeyboardModifiers modifiers) {
    if (modifiers.testFlag(Qt::ControlModifier)) {
        return Picking::Toggle;
    }
    return modifiers.testFlag(Qt::ShiftModifier) ? Picking::Extend : Picking::Only;
}

} // namespace

bool navigateByWheel(QEvent* event, const TimeAxis& axis, ViewState& state) {
    if (event->type() == QEvent::Wheel) {
        return navigateByScrolling(*static_cast<QWheelEvent*>(event), axis, state);
    }
    return event->type() == QEvent::NativeGesture &&
           navigateByGesture(*static_cast<QNativeGestureEvent*>(event), axis, state);
}

LaneInput::LaneInput(LaneView& view, ViewState& state)
    : QObject(&view), view_(view), state_(state) {
    view.setFocusPolicy(Qt::StrongFocus);
    view.installEventFilter(this);
    view.viewport()->setMouseTracking(true);
    view.viewport()->installEventFilter(this);
}

bool LaneInput::eventFilter(QObject* watched, QEvent* event) {
    if (!event->isInputEvent() && event->type() != QEvent::Leave &&
        event->type() != QEvent::ToolTip) {
        return false;
    }
    if (state_.document() == nullptr) {
        return false;
    }
    return watched == view_.viewport() ? viewportEvent(event)
                                       : handleLaneKey(*event, view_, state_);
}

bool LaneInput::viewportEvent(QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        press(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        hover(static_cast<QMouseEvent*>(event)->pos());
        if (drag_) {
            dragTo(*drag_, static_cast<QMouseEvent*>(event)->pos());
        }
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonDblClick:
        doubleClick(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::ContextMenu:
        return true; // The menu waits for the release, since the right button also pans.
    case QEvent::ToolTip:
        showToolTip(static_cast<QHelpEvent*>(event)->pos());
        return true;
    case QEvent::Leave:
        view_.editGuides().pointer.reset();
        view_.timelineStyle().hover({});
        return false;
    case QEvent::Wheel:
    case QEvent::NativeGesture:
        return wheel(event);
    default:
        return false;
    }
}

bool LaneInput::wheel(QEvent* event) {
    const QPoint position = static_cast<QSinglePointEvent*>(event)->position().toPoint();
    if (!navigateByWheel(event, view_.axis(), state_)) {
        const QPoint pixels = event->type() == QEvent::Wheel
                                  ? static_cast<QWheelEvent*>(event)->pixelDelta()
                                  : QPoint();
        if (pixels.isNull()) {
            view_.timelineStyle().hover({});
            return false;
        }
        view_.verticalScrollBar()->setValue(view_.verticalScrollBar()->value() - pixels.y());
    }
    // Something else is under the pointer now.
    if (view_.guides().pointer) {
        hover(position);
    }
    return true;
}

bool LaneInput::isOnEdgeOfNames(QPoint position) const {
    return position.x() < state_.nameWidth() && position.x() >= state_.nameWidth() - kEdgeOfNames;
}

RowPoint LaneInput::pointOn(const PlacedRow& row, QPoint position) const {
    const TimeAxis axis = view_.axis();
    return {axis.timeAt(position.x()), axis.lengthOf(1), position.y() - row.top,
            position.x() < axis.left};
}

TimeRange LaneInput::draggedRange(const Drag& drag, QPoint position) const {
    const Nanos time = view_.axis().timeAt(position.x());
    const TimeRange range{std::min(time, drag.originTime), std::max(time, drag.originTime)};
    return range.clippedTo(state_.visible());
}

Nanos LaneInput::snappedTimeAt(QPoint position) const {
    constexpr int kReach = 6;
    const TimeAxis axis = view_.axis();
    const Nanos time = std::clamp(axis.timeAt(position.x()), axis.range.start, axis.range.end);
    const PlacedRow placed = view_.rowAt(position.y());
    if (placed.row == nullptr) {
        return time;
    }
    const RowPoint point = pointOn(placed, position);
    const std::optional<Moment> moment = placed.row->momentAt(state_, point);
    const std::optional<TimeRange> range =
        moment ? inspect(state_.trace(), *moment).range : placed.row->rangeAt(state_, point);
    if (!range) {
        return time;
    }
    const Nanos edge = time - range->start < range->end - time ? range->start : range->end;
    return std::chrono::abs(edge - time) <= axis.lengthOf(kReach) ? edge : time;
}

void LaneInput::press(const QMouseEvent& event) {
    view_.setFocus(Qt::MouseFocusReason);
    Drag drag{DragMode::Select, event.pos(), view_.axis().timeAt(event.pos().x()),
              view_.verticalScrollBar()->value()};
    if (event.button() != Qt::LeftButton || event.modifiers().testFlag(Qt::ShiftModifier)) {
        drag.mode = DragMode::Pan;
    } else if (isOnEdgeOfNames(event.pos())) {
        drag.mode = DragMode::WidenNames;
    } else if (event.modifiers().testFlag(Qt::AltModifier)) {
        drag.mode = DragMode::Zoom;
    } else if (view_.guides().isMeasuring) {
        drag.mode = DragMode::Measure;
        drag.originTime = snappedTimeAt(event.pos());
    }
    drag_ = drag;
}

void LaneInput::hover(QPoint position) {
    const TimeAxis axis = view_.axis();
    view_.editGuides().pointer =
        position.x() >= axis.left ? std::optional(axis.timeAt(position.x())) : std::nullopt;
    view_.viewport()->setCursor(isOnEdgeOfNames(position) ? Qt::SplitHCursor : Qt::ArrowCursor);
    const PlacedRow placed = drag_ ? PlacedRow() : view_.rowAt(position.y());
    view_.timelineStyle().hover(placed.row != nullptr
                                    ? placed.row->threadAt(state_, pointOn(placed, position))
                                    : ThreadId());
    if (!drag_ && QToolTip::isVisible()) {
        showToolTip(position);
    }
}

void LaneInput::dragTo(Drag& drag, QPoint position) {
    constexpr int kMinDrag = 4;
    const QPoint distance = position - drag.origin;
    const int reach = drag.mode == DragMode::Pan ? distance.manhattanLength() : distance.x();
    drag.moved = drag.moved || std::abs(reach) >= kMinDrag;
    if (!drag.moved) {
        return;
    }
    switch (drag.mode) {
    case DragMode::Select:
        state_.selectRange(draggedRange(drag, position));
        break;
    case DragMode::Pan:
        state_.pan(drag.originTime - view_.axis().timeAt(position.x()));
        view_.verticalScrollBar()->setValue(drag.originScroll - distance.y());
        break;
    case DragMode::WidenNames:
        state_.setNameWidth(std::min(position.x() + kEdgeOfNames / 2, view_.width() * 2 / 3));
        break;
    case DragMode::Zoom:
        view_.editGuides().zoomBand = draggedRange(drag, position);
        break;
    case DragMode::Measure:
        view_.editGuides().notice.clear();
        view_.editGuides().measurement =
            Measurement{drag.originTime, snappedTimeAt(position), drag.origin.y()};
        break;
    }
}

void LaneInput::release(const QMouseEvent& event) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    view_.editGuides().zoomBand = {};
    if (!drag) {
        return;
    }
    if (!drag->moved && event.button() == Qt::LeftButton) {
        click(event.pos(), event.modifiers());
    } else if (!drag->moved && event.button() == Qt::RightButton) {
        view_.setCurrentRow(view_.rowAt(event.pos().y()).key());
        Q_EMIT view_.contextMenuRequested(view_.viewport()->mapToGlobal(event.pos()));
    } else if (drag->moved && drag->mode == DragMode::Zoom) {
        const TimeRange range = draggedRange(*drag, event.pos());
        state_.show(range.empty() ? state_.visible() : range);
    }
}

void LaneInput::click(QPoint position, Qt::KeyboardModifiers modifiers) {
    view_.editGuides().marker.reset();
    view_.editGuides().notice.clear();
    const PlacedRow placed = view_.rowAt(position.y());
    if (placed.row == nullptr) {
        state_.clearSelection();
        return;
    }
    const Row& row = *placed.row;
    const QString key = placed.key();
    const RowPoint point = pointOn(placed, position);
    if (placed.isHeading()) {
        view_.setCurrentRow(key);
        toggleFold(view_);
    } else if (point.onLabel || pickingOf(modifiers) != Picking::Only) {
        pickLane(view_, state_, key, pickingOf(modifiers));
    } else if (const std::optional<Moment> moment = row.momentAt(state_, point)) {
        state_.selectThread(row.thread());
        state_.inspectMoment(moment);
        view_.setCurrentRow(key);
    } else if (!row.follow(state_, point)) {
        state_.selectRange(row.rangeAt(state_, point).value_or(TimeRange()));
    }
}

void LaneInput::doubleClick(const QMouseEvent& event) {
    const PlacedRow placed = view_.rowAt(event.pos().y());
    const RowPoint point = pointOn(placed, event.pos());
    if (event.button() != Qt::LeftButton || placed.row == nullptr || point.onLabel ||
        placed.isHeading()) {
        press(event); // It is only the next of two clicks.
    } else if (const std::optional<Moment> moment = placed.row->momentAt(state_, point)) {
        state_.showWithMargin(inspect(state_.trace(), *moment).range);
    } else {
        state_.showWithMargin(placed.row->rangeAt(state_, point).value_or(state_.extent()));
    }
}

void LaneInput::showToolTip(QPoint position) {
    const PlacedRow placed = view_.rowAt(position.y());
    const QString text =
        placed.row != nullptr ? placed.row->toolTip(state_, pointOn(placed, position)) : QString();
    QToolTip::showText(view_.viewport()->mapToGlobal(position), text, view_.viewport());
}

} // namespace corelane::ui
