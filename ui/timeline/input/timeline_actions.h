#pragma once

#include "ui/timeline/lane_view.h"

class QMenu;

namespace corelane::ui {

/// Adds all that the timeline can do besides zooming and panning, and gives its lanes a context
/// menu of the same actions.
void addTimelineActions(QMenu& menu, LaneView& lanes, ViewState& state);

} // namespace corelane::ui
