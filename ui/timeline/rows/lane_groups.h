#pragma once

#include "ui/timeline/rows/header_rows.h"

#include <functional>
#include <limits>
#include <memory>
#include <vector>

namespace corelane::ui {

/// A lane that the timeline can show.
struct LaneEntry {
    /// The same for as long as the trace is open.
    QString key;
    QString name;
    std::function<std::unique_ptr<Row>()> make;
    /// The label of its process, for the lanes that the window's search narrows.
    QString owner{};
    ThreadId thread{};
    /// The calls, faults and other spans of a thread.
    std::vector<LaneEntry> tracks{};

    /// It has nothing to show, so it appears only when the filter finds it.
    bool isBlank = false;

    /// Made when it is first shown.
    const Row& row() const;
    mutable std::unique_ptr<Row> made{};
};

/// A search narrows the groups of each of these sections together, if it matches in any of them.
enum class LaneSection { Machine, Threads, Activity, Tasks };

struct LaneGroup {
    QString key;
    GroupHeading heading;
    LaneSection section = LaneSection::Machine;
    std::vector<LaneEntry> lanes{};
    ProcessId process{};
    bool startsOpen = true;
    /// It shows only when a search or the filter finds it.
    bool isDormant = false;
    /// Takes the place of the heading while the group is folded. May be empty.
    std::function<std::unique_ptr<Row>()> makeFolded{};
    std::size_t maxShown = std::numeric_limits<std::size_t>::max();
};

/// Every lane of the open trace, in its usual order. The state and the style must outlive them.
std::vector<LaneGroup> laneGroups(const ViewState& state, const TimelineStyle& style);

QString laneKeyOf(ThreadId thread);
QString laneKeyOf(CoreId core);

} // namespace corelane::ui
