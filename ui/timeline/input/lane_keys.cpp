#include "ui/timeline/input/lane_keys.h"

#include "ui/timeline/input/lane_commands.h"

#include <QKeyEvent>

#include <algorithm>

namespace corelane::ui {
namespace {

const PlacedRow* firstRowToStepTo(const std::vector<PlacedRow>& rows) {
    auto first = std::ranges::find_if(
        rows, [](const PlacedRow& placed) { return static_cast<bool>(placed.row->thread()); });
    if (first == rows.end()) {
        first = std::ranges::find_if(
            rows, [](const PlacedRow& placed) { return !placed.key().isEmpty(); });
    }
    return first == rows.end() ? nullptr : &*first;
}

const PlacedRow* rowToStepTo(const LaneView& view, int direction) {
    const std::vector<PlacedRow>& rows = view.rows().all();
    const PlacedRow* current = view.currentRow();
    if (current == nullptr) {
        return firstRowToStepTo(rows);
    }
    const std::ptrdiff_t next = current - rows.data() + direction;
    const PlacedRow* row = next >= 0 && next < std::ssize(rows) ? current + direction : nullptr;
    return row != nullptr && !row->key().isEmpty() ? row : nullptr;
}

void requestContextMenu(LaneView& view) {
    const PlacedRow* current = view.currentRow();
    if (current != nullptr) {
        view.scrollTo(*current);
    }
    const int y = current != nullptr ? view.rectOf(*current).bottom() : view.rows().fixedHeight();
    Q_EMIT view.contextMenuRequested(view.viewport()->mapToGlobal(QPoint(view.axis().left / 2, y)));
}

/// Lengthens or shortens the selected range, or starts one in the middle of the view.
void moveSelectionEnd(ViewState& state, int direction) {
    constexpr int kStepsPerScreen = 20;
    const TimeRange visible = state.visible();
    const Nanos step = direction * std::max(visible.length() / kStepsPerScreen, 1ns);
    const Nanos middle = visible.middle();
    const TimeRange range = state.selection().range;
    state.selectRange(state.selection().hasRange() ? TimeRange{range.start, range.end + step}
                                                   : TimeRange{std::min(middle, middle + step),
                                                               std::max(middle, middle + step)});
}

bool pressKey(const QKeyEvent& event, LaneView& view, ViewState& state) {
    constexpr int kPanStepsPerScreen = 10;
    const bool shifted = event.modifiers().testFlag(Qt::ShiftModifier);
    const int direction = event.key() == Qt::Key_Left || event.key() == Qt::Key_Up ? -1 : 1;
    switch (event.key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (shifted) {
            moveSelectionEnd(state, direction);
        } else {
            state.pan(direction * state.visible().length() / kPanStepsPerScreen);
        }
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
        stepLane(view, state, direction, shifted);
        return true;
    case Qt::Key_Space:
    case Qt::Key_Return:
    case Qt::Key_Enter:
        toggleFold(view);
        return true;
    default:
        return false;
    }
}

} // namespace

bool handleLaneKey(QEvent& event, LaneView& view, ViewState& state) {
    if (event.type() == QEvent::ContextMenu) {
        requestContextMenu(view);
        return true;
    }
    if (event.type() != QEvent::KeyPress && event.type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto& key = static_cast<QKeyEvent&>(event);
    if (event.type() == QEvent::ShortcutOverride) {
        // Esc goes on to the window, which clears the selection.
        if (key.key() == Qt::Key_Escape) {
            Guides& guides = view.editGuides();
            guides = {.pointer = guides.pointer, .isMeasuring = guides.isMeasuring};
        }
        return false;
    }
    if (view.hasFocus()) {
        return !key.modifiers().testFlag(Qt::AltModifier) && pressKey(key, view, state);
    }
    // The filter passes on the keys that it has no use for.
    const bool leavesFilter =
        key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter || key.key() == Qt::Key_Down;
    if (leavesFilter) {
        view.setFocus();
    }
    return leavesFilter;
}

void stepLane(LaneView& view, ViewState& state, int direction, bool extends) {
    const PlacedRow* next = rowToStepTo(view, direction);
    if (next == nullptr) {
        return;
    }
    const QString key = next->key();
    view.scrollTo(*next);
    const ThreadId thread = next->row->thread();
    const CoreId core = next->row->core();
    if (thread || core) {
        Selection selection = state.selection();
        if (!extends) {
            selection.threads.clear();
            selection.cores.clear();
        }
        if (thread) {
            selection.threads.insert(thread);
        } else {
            selection.cores.insert(core);
        }
        state.inspectMoment(std::nullopt);
        state.select(selection);
    }
    view.setCurrentRow(key);
}

} // namespace corelane::ui
