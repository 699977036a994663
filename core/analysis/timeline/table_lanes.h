#pragma once

#include "core/analysis/timeline/inspection.h"
#include "core/analysis/timeline/share_pyramid.h"
#include "core/model/tracks/counter_tracks.h"

namespace corelane {

/// What the timeline draws of one table. It stays where it is made, as its shares point into it.
struct TableLanes : std::enable_shared_from_this<TableLanes> {
    TableLanes(const Trace& trace, std::shared_ptr<const TableView> shown);
    TableLanes(const TableLanes&) = delete;
    TableLanes& operator=(const TableLanes&) = delete;
    ~TableLanes() = default;

    /// Rows that overlap more deeply than this are not drawn.
    static constexpr std::size_t kMaxLanesDrawn = 8;

    std::shared_ptr<const TableView> table;
    std::vector<RowTrack> tracks;
    /// For each track, one for each lane that is drawn.
    std::vector<std::vector<SharePyramid>> shares;
    std::vector<CounterTrack> counters;
};

using TableLaneList = std::vector<std::shared_ptr<const TableLanes>>;

/// Of each of the trace's tables that has lanes. The trace must outlive them.
TableLaneList lanesOfTables(const Trace& trace);

Inspection inspectRow(const Trace& trace, const RowMoment& moment);

/// The row of the same owner that starts just before (-1) or after (+1).
std::optional<RowMoment> neighbourOfRow(const Trace& trace, const RowMoment& moment, int direction);

} // namespace corelane
