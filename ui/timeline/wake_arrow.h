#pragma once

#include "ui/timeline/lane_view.h"

namespace corelane::ui {

/// Draws an arrow to the moment's row from whoever woke its thread: from the waker's own lane
/// where that is in view, and otherwise from the core that it ran on.
void paintWakeArrow(QPainter& painter, const LaneView& view, const Trace& trace,
                    const Moment& moment);

} // namespace corelane::ui
