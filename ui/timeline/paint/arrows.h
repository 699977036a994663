#pragma once

#include "ui/timeline/lane_view.h"

#include <set>

namespace corelane::ui {

/// Draws an arrow to the moment's row from whoever woke its thread: from the waker's own lane
/// where that is in view, and otherwise from the core that it ran on.
void paintWakeArrow(QPainter& painter, const LaneView& view, const Trace& trace,
                    const Moment& moment);

/// Draws an arrow from each waker of the chain to the thread that it woke.
void paintTrail(QPainter& painter, const LaneView& view, const Trace& trace,
                std::span<const Moment> trail);

/// Draws an arrow for each wake-up on the path, between lanes that are in view. Those that would
/// crowd the one before are left out.
void paintHandOvers(QPainter& painter, const LaneView& view, const CriticalPath& path);

/// Draws an arrow for each move of these threads from one core's lane to another's. Returns false,
/// and draws none, when there are too many in view to tell apart.
bool paintMoves(QPainter& painter, const LaneView& view, const Trace& trace,
                const std::set<ThreadId>& threads);

} // namespace corelane::ui
