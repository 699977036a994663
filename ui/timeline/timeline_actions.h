#pragma once

#include "ui/timeline/lane_view.h"

class QMenu;

namespace corelane::ui {

/// Adds the choices of colouring, and the step back to a waker.
void addTimelineActions(QMenu& menu, LaneView& lanes, ViewState& state);

} // namespace corelane::ui
