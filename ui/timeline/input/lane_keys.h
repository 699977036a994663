#pragma once

#include "ui/timeline/lane_view.h"

namespace corelane::ui {

/// The keys that work while the timeline has the focus. Returns whether the event was one.
bool handleLaneKey(QEvent& event, LaneView& view, ViewState& state);

/// Makes the next (+1) or previous (-1) lane or heading current, and selects it: alone, or as well.
/// With no current row, it starts at the first thread.
void stepLane(LaneView& view, ViewState& state, int direction, bool extends);

} // namespace corelane::ui
