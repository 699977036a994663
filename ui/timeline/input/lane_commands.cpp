#include "ui/timeline/input/lane_commands.h"

#include <algorithm>
#include <set>
#include <span>

namespace corelane::ui {
namespace {

/// `idOf` is the member that gives a row's thread, or its core.
template <class IdType>
std::set<IdType> picked(std::set<IdType> selected, std::span<const PlacedRow> rows,
                        IdType (Row::*idOf)() const, Picking picking) {
    const IdType id = (rows.front().row->*idOf)();
    if (picking == Picking::Only) {
        return selected == std::set{id} ? std::set<IdType>() : std::set{id};
    }
    if (picking == Picking::Toggle && selected.erase(id) > 0) {
        return selected;
    }
    for (const PlacedRow& placed : rows) {
        if (const IdType other = (placed.row->*idOf)()) {
            selected.insert(other);
        }
    }
    return selected;
}

QSet<QString> targetsOf(const LaneView& view, const ViewState& state) {
    const PlacedRow* current = view.currentRow();
    if (current == nullptr) {
        return {};
    }
    QSet<QString> keys{current->key()};
    if (current->row->isIn(state.selection())) {
        for (const PlacedRow& placed : view.rows().all()) {
            if (placed.row->isIn(state.selection())) {
                keys.insert(placed.key());
            }
        }
    }
    return keys;
}

} // namespace

void pickLane(LaneView& view, ViewState& state, const QString& key, Picking picking) {
    const PlacedRow* row = view.rows().find(key);
    if (row == nullptr) {
        return;
    }
    const PlacedRow* current = view.currentRow();
    const PlacedRow* from = picking == Picking::Extend && current != nullptr ? current : row;
    const std::span<const PlacedRow> rows(std::min(from, row), std::max(from, row) + 1);
    Selection selection = state.selection();
    if (row->row->thread()) {
        selection.threads = picked(selection.threads, rows, &Row::thread, picking);
    } else if (row->row->core()) {
        selection.cores = picked(selection.cores, rows, &Row::core, picking);
    }
    state.inspectMoment(std::nullopt);
    state.select(selection);
    view.setCurrentRow(key);
}

void togglePins(LaneView& view, const ViewState& state) {
    const PlacedRow* current = view.currentRow();
    if (current == nullptr) {
        return;
    }
    LaneArrangement arrangement = view.arrangement();
    if (current->isHeading()) {
        for (const LaneEntry* lane : current->group->lanes) {
            arrangement.pinned.insert(lane->key);
        }
    } else if (arrangement.pinned.contains(current->key())) {
        arrangement.pinned -= targetsOf(view, state);
    } else {
        arrangement.pinned += targetsOf(view, state);
    }
    view.arrange(std::move(arrangement));
}

void hideLanes(LaneView& view, const ViewState& state) {
    LaneArrangement arrangement = view.arrangement();
    const QSet<QString> keys = targetsOf(view, state);
    arrangement.hidden += keys;
    arrangement.pinned -= keys;
    view.arrange(std::move(arrangement));
}

void showHiddenLanes(LaneView& view) {
    LaneArrangement arrangement = view.arrangement();
    arrangement.hidden.clear();
    view.arrange(std::move(arrangement));
}

void toggleFold(LaneView& view) {
    const PlacedRow* current = view.currentRow();
    if (current == nullptr || current->group == nullptr) {
        return;
    }
    const QString heading = current->group->group->key;
    LaneArrangement arrangement = view.arrangement();
    arrangement.folds[current->group->foldKey] = !current->group->open;
    view.arrange(std::move(arrangement));
    view.setCurrentRow(heading);
}

bool foldCoresForThreads(LaneView& view) {
    constexpr int kThreadsToShow = 3;
    const std::vector<PlacedRow>& rows = view.rows().all();
    const auto first = std::ranges::find_if(
        rows, [](const PlacedRow& placed) { return bool(placed.row->thread()); });
    if (first == rows.end() || std::min(first->top + kThreadsToShow * first->row->height(),
                                        view.rows().totalHeight()) <= view.viewport()->height()) {
        return false;
    }
    LaneArrangement arrangement = view.arrangement();
    for (const PlacedRow& placed : rows) {
        if (placed.isHeading() && placed.group->group->makeFolded &&
            !arrangement.folds.contains(placed.group->foldKey)) {
            arrangement.folds[placed.group->foldKey] = false;
        }
    }
    view.arrange(std::move(arrangement));
    return true;
}

void foldAll(LaneView& view, bool open) {
    LaneArrangement arrangement = view.arrangement();
    for (const PlacedRow& placed : view.rows().all()) {
        if (placed.isHeading()) {
            arrangement.folds[placed.group->foldKey] = open;
        }
    }
    view.arrange(std::move(arrangement));
}

void toggleRuler(LaneView& view, const ViewState& state) {
    Guides& guides = view.editGuides();
    guides.isMeasuring = !guides.isMeasuring;
    guides.measurement.reset();
    guides.notice.clear();
    if (guides.marker) {
        guides.measureTo({guides.marker->time, guides.marker->time});
    } else if (const std::optional<Moment>& moment = state.moment()) {
        guides.measureTo(inspect(state.trace(), *moment).range);
    } else if (guides.isMeasuring) {
        guides.notice = QObject::tr("Drag to measure. R puts the ruler away.");
    }
    view.viewport()->setCursor(guides.isMeasuring ? Qt::CrossCursor : Qt::ArrowCursor);
}

} // namespace corelane::ui
