#include "ui/timeline/lane_input.h"

#include <QApplication>
#include <QKeyEvent>
#include <QToolTip>

#include <cmath>

namespace corelane::ui {
namespace {

bool navigateByScrolling(const QWheelEvent& event, const TimeAxis& axis, ViewState& state) {
    constexpr double kZoomPerNotch = 1.3;
    constexpr double kAnglePerNotch = 120;
    const QPoint angle = event.angleDelta();
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        const double notches = angle.y() / kAnglePerNotch;
        const double x = std::max<double>(event.position().x(), axis.left);
        state.zoom(std::pow(kZoomPerNotch, notches), axis.timeAt(x));
        return true;
    }
    // A trackpad reports pixels; a wheel only its angle.
    const QPoint delta = event.pixelDelta().isNull() ? angle / 2 : event.pixelDelta();
    const bool sideways = std::abs(delta.x()) > std::abs(delta.y());
    if (!sideways && !event.modifiers().testFlag(Qt::ShiftModifier)) {
        return false;
    }
    state.pan(-axis.lengthOf(sideways ? delta.x() : delta.y()));
    return true;
}

} // namespace

bool navigateByWheel(QEvent* event, const TimeAxis& axis, ViewState& state) {
    if (event->type() == QEvent::Wheel) {
        return navigateByScrolling(*static_cast<QWheelEvent*>(event), axis, state);
    }
    if (event->type() != QEvent::NativeGesture) {
        return false;
    }
    const auto& gesture = *static_cast<QNativeGestureEvent*>(event);
    if (gesture.gestureType() == Qt::ZoomNativeGesture) {
        state.zoom(std::exp(gesture.value()), axis.timeAt(gesture.position().x()));
    }
    return gesture.gestureType() == Qt::ZoomNativeGesture;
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
    if (watched == view_.viewport()) {
        return viewportEvent(event);
    }
    return event->type() == QEvent::KeyPress && pressKey(*static_cast<QKeyEvent*>(event));
}

bool LaneInput::viewportEvent(QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        press(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonDblClick:
        doubleClick(static_cast<QMouseEvent*>(event)->pos());
        return true;
    case QEvent::ToolTip:
        showToolTip(static_cast<QHelpEvent*>(event)->pos());
        return true;
    case QEvent::Leave:
        view_.setPointerTime(std::nullopt);
        return false;
    default:
        return navigateByWheel(event, view_.axis(), state_);
    }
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

void LaneInput::press(const QMouseEvent& event) {
    view_.setFocus(Qt::MouseFocusReason);
    DragMode mode = event.modifiers().testFlag(Qt::AltModifier) ? DragMode::Zoom : DragMode::Select;
    if (event.button() != Qt::LeftButton || event.modifiers().testFlag(Qt::ShiftModifier)) {
        mode = DragMode::Pan;
    }
    drag_ = Drag{mode, event.pos(), view_.axis().timeAt(event.pos().x())};
}

void LaneInput::move(const QMouseEvent& event) {
    const TimeAxis axis = view_.axis();
    const QPoint position = event.pos();
    view_.setPointerTime(position.x() >= axis.left ? std::optional(axis.timeAt(position.x()))
                                                   : std::nullopt);
    if (!drag_) {
        if (QToolTip::isVisible()) {
            showToolTip(position);
        }
        return;
    }
    constexpr int kLeastDrag = 4;
    drag_->moved = drag_->moved || std::abs(position.x() - drag_->origin.x()) >= kLeastDrag;
    if (!drag_->moved) {
        return;
    }
    if (drag_->mode == DragMode::Pan) {
        state_.pan(drag_->originTime - axis.timeAt(position.x()));
    } else if (drag_->mode == DragMode::Zoom) {
        view_.setZoomBand(draggedRange(*drag_, position));
    } else {
        state_.selectRange(draggedRange(*drag_, position));
    }
}

void LaneInput::release(const QMouseEvent& event) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    view_.setZoomBand({});
    if (drag && !drag->moved && event.button() == Qt::LeftButton) {
        click(event.pos());
    } else if (drag && drag->moved && drag->mode == DragMode::Zoom) {
        const TimeRange range = draggedRange(*drag, event.pos());
        state_.show(range.empty() ? state_.visible() : range);
    }
}

void LaneInput::click(QPoint position) {
    const PlacedRow placed = view_.rowAt(position.y());
    if (placed.row == nullptr) {
        state_.clearSelection();
        return;
    }
    const Row& row = *placed.row;
    const RowPoint point = pointOn(placed, position);
    if (!row.groupKey().isEmpty()) {
        view_.toggleGroup(row.groupKey());
    } else if (point.onLabel) {
        state_.inspectMoment(std::nullopt);
        state_.selectThread(row.thread() == state_.selection().onlyThread() ? ThreadId()
                                                                            : row.thread());
    } else if (const std::optional<Moment> moment = row.momentAt(state_, point)) {
        state_.selectThread(row.thread());
        state_.inspectMoment(moment);
    } else {
        state_.selectRange(row.rangeAt(state_, point).value_or(TimeRange()));
    }
}

void LaneInput::doubleClick(QPoint position) {
    const PlacedRow placed = view_.rowAt(position.y());
    if (placed.row == nullptr) {
        return;
    }
    const RowPoint point = pointOn(placed, position);
    if (point.onLabel || !placed.row->groupKey().isEmpty()) {
        click(position);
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

bool LaneInput::pressKey(const QKeyEvent& event) {
    const int key = event.key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        const int direction = key == Qt::Key_Left ? -1 : 1;
        if (event.modifiers().testFlag(Qt::ShiftModifier)) {
            moveSelectionEnd(direction);
        } else {
            state_.pan(direction * state_.visible().length() / 10);
        }
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        stepThread(key == Qt::Key_Up ? -1 : 1);
    } else if (key == Qt::Key_Comma || key == Qt::Key_Period) {
        stepInterval(key == Qt::Key_Comma ? -1 : 1);
    } else {
        return false;
    }
    return true;
}

void LaneInput::stepThread(int direction) {
    std::vector<PlacedRow> rows = view_.rows().scrollingRows();
    std::erase_if(rows, [](const PlacedRow& placed) { return !placed.row->thread(); });
    if (rows.empty()) {
        return;
    }
    const auto current =
        std::ranges::find(rows, state_.selection().onlyThread(),
                          [](const PlacedRow& placed) { return placed.row->thread(); });
    const std::ptrdiff_t wanted = current == rows.end() ? 0 : current - rows.begin() + direction;
    const PlacedRow& next =
        *(rows.begin() + std::clamp<std::ptrdiff_t>(wanted, 0, std::ssize(rows) - 1));
    state_.inspectMoment(std::nullopt);
    state_.selectThread(next.row->thread());
    view_.scrollTo(next);
}

void LaneInput::stepInterval(int direction) {
    const TimeRange visible = state_.visible();
    std::optional<Moment> moment = state_.moment();
    if (moment) {
        moment = neighbourOf(state_.trace(), *moment, direction);
    } else if (const ThreadId thread = state_.selection().onlyThread()) {
        moment = ThreadMoment{thread, visible.start + visible.length() / 2};
    }
    if (!moment) {
        return;
    }
    if (!visible.contains(timeOf(*moment))) {
        state_.pan(timeOf(*moment) - visible.start - visible.length() / 2);
    }
    state_.inspectMoment(moment);
}

void LaneInput::moveSelectionEnd(int direction) {
    const TimeRange visible = state_.visible();
    const Nanos step = direction * visible.length() / 20;
    const Nanos middle = visible.start + visible.length() / 2;
    const TimeRange range = state_.selection().range;
    state_.selectRange(state_.selection().hasRange() ? TimeRange{range.start, range.end + step}
                                                     : TimeRange{std::min(middle, middle + step),
                                                                 std::max(middle, middle + step)});
}

} // namespace corelane::ui
