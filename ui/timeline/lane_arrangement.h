#pragma once

#include "ui/timeline/rows/lane_groups.h"

#include <QHash>
#include <QSet>

#include <vector>

namespace corelane::ui {

enum class ThreadOrder { Usual, Name, CpuTime, WaitingTime };

/// What the user did to the lanes. Lanes and groups are named by their keys.
struct LaneArrangement {
    /// Whether a group is open, where that was chosen.
    QHash<QString, bool> folds{};
    QSet<QString> pinned{};
    QSet<QString> hidden{};
    /// Groups that show, and are open, because something in them was asked for.
    QSet<QString> revealed{};
    QString filter{};
    ThreadOrder order = ThreadOrder::Usual;
    bool onlyThreadsThatRan = false;
    bool showsSpansOfThreads = true;

    /// Whether it must be applied anew when another range is selected.
    bool followsRange() const { return onlyThreadsThatRan || order >= ThreadOrder::CpuTime; }
};

struct ArrangedGroup {
    const LaneGroup* group = nullptr;
    /// Its key in `folds`. A group that a search opens is folded apart from its usual self.
    QString foldKey{};
    bool open = true;
    /// Threads are followed by their tracks.
    std::vector<const LaneEntry*> lanes{};
    /// How many of the group's own lanes are among them.
    std::size_t shown = 0;
};

struct ArrangedLanes {
    /// Whatever is folded or filtered, these stay.
    std::vector<const LaneEntry*> pinned;
    std::vector<ArrangedGroup> groups;
    std::size_t dormantProcesses = 0;
};

/// Without whatever keeps the lane and its tracks from showing.
LaneArrangement revealing(LaneArrangement arrangement, const LaneGroup& group,
                          const LaneEntry& lane);

ArrangedLanes arrangeLanes(const std::vector<LaneGroup>& groups, const LaneArrangement& arrangement,
                           const ViewState& state);

} // namespace corelane::ui
