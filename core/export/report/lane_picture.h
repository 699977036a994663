#pragma once

#include "core/analysis/transitions/transitions.h"
#include "core/export/report/document.h"

namespace corelane::report {

struct LaneScene {
    const Trace& trace;
    const StateHistory& history;
    /// Its process and its threads. With neither, the busiest threads of all.
    Selection selection;
    /// What is drawn.
    TimeRange range;
    /// Dashed lines, with a name unless that is empty.
    std::vector<Mark> marks{};
    /// It comes first among the threads.
    ThreadId leadingThread{};
};

/// The process's state, the cores that it used, its longest spans and its busiest threads. None
/// when it has none of these in the range.
std::optional<Picture> drawLanes(const LaneScene& scene);

} // namespace corelane::report
