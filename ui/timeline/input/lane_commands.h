#pragma once

#include "ui/timeline/lane_view.h"

/// What the mouse, the keys and the menus can do to lanes.
namespace corelane::ui {

enum class Picking {
    /// In place of the other selected threads, or cores. Picking the only one lets go of it.
    Only,
    Toggle,
    /// Adds all of its kind from the current lane to this one.
    Extend
};

/// Makes the lane current, and selects its thread or its core if it has one.
void pickLane(LaneView& view, ViewState& state, const QString& key, Picking picking);

/// These two act on the current row, and on the other selected lanes if it is among them.
/// A pinned lane is unpinned; a heading has all its lanes pinned.
void togglePins(LaneView& view, const ViewState& state);
/// Hidden lanes stay selected.
void hideLanes(LaneView& view, const ViewState& state);
void showHiddenLanes(LaneView& view);

/// Folds or unfolds the group of the current row.
void toggleFold(LaneView& view);
/// Folds the cores if they would push the first threads out of view. False if it folds nothing.
bool foldCoresForThreads(LaneView& view);
void foldAll(LaneView& view, bool open);

/// Takes up the ruler, and lays it on the last step or the inspected interval; or puts it away.
void toggleRuler(LaneView& view, const ViewState& state);

} // namespace corelane::ui
