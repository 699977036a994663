#include "core/analysis/timeline/table_lanes.h"

#include "core/query/table_grid.h"

namespace corelane {

TableLanes::TableLanes(const Trace& trace, std::shared_ptr<const TableView> shown)
    : table(std::move(shown)),
      tracks(rowTracksOf(*table, trace.catalog)),
      counters(counterTracksOf(*table, trace.catalog)) {
    for (const RowTrack& track : tracks) {
        std::vector<SharePyramid>& ofTrack = shares.emplace_back();
        for (std::size_t i = 0; i < std::min(track.lanes.size(), kMaxLanesDrawn); ++i) {
            ofTrack.emplace_back(track.lanes[i].intervals(), trace.range().end,
                                 [](const RowSpan&) { return Shade::of(Shade::Kind::Span); });
        }
    }
}

TableLaneList lanesOfTables(const Trace& trace) {
    TableLaneList lanes;
    for (const auto& entry : trace.data) {
        const DataTable& table = entry.second;
        if (table.size() > 0 && (table.roles().hasSpans() || table.roles().hasCounters())) {
            using View = std::shared_ptr<const TableView>;
            lanes.push_back(std::make_shared<const TableLanes>(trace, View(View(), &table)));
        }
    }
    return lanes;
}

Inspection inspectRow(const Trace& trace, const RowMoment& moment) {
    const TableView& table = *moment.table;
    const RowRef row(table, moment.row);
    const TableGrid grid(moment.table, trace.catalog, TableGrid::Naming::AsItIs);
    Inspection inspection;
    inspection.range = row.range().value_or(TimeRange());
    inspection.add("Table", table.name());
    for (std::size_t i = 0; i < grid.fields().size(); ++i) {
        const TableGrid::Field& field = grid.fields()[i];
        const Value cell = row[field.column];
        if (field.column == table.roles().stack && cell.stack()) {
            for (const FrameId frame : trace.catalog.stacks.framesOf(cell.stack())) {
                inspection.stack.emplace_back(trace.catalog.nameOf(frame));
            }
        } else if (cell.narrative() && !row.text(field.column, trace.catalog).empty()) {
            inspection.narrative.push_back(trace.catalog.describeInLines(cell));
        } else if (field.part == TableGrid::Field::Part::Whole) {
            inspection.add(grid.columns()[i].title, cell.process() || cell.thread()
                                                        ? trace.catalog.describe(cell)
                                                        : formatCell(grid.cellAt(moment.row, i)));
        }
    }
    return inspection;
}

std::optional<RowMoment> neighbourOfRow(const Trace& trace, const RowMoment& moment,
                                        int direction) {
    const TableView& table = *moment.table;
    const auto laneOf = [&](const RowRef& row) {
        return std::tuple(row.process(trace.catalog), row.thread(), row[table.roles().series].bits);
    };
    // Negated when going back, so that the nearest is always the lowest of those above.
    const auto orderOf = [direction](Nanos time, std::size_t row) {
        return std::pair(time * direction, static_cast<std::int64_t>(row) * direction);
    };
    const auto lane = laneOf(RowRef(table, moment.row));
    std::optional<RowMoment> nearest;
    for (std::size_t index = 0; index < table.size(); ++index) {
        const RowRef row(table, index);
        const std::optional<TimeRange> range = row.range();
        if (range && orderOf(range->start, index) > orderOf(moment.time, moment.row) &&
            (!nearest || orderOf(range->start, index) < orderOf(nearest->time, nearest->row)) &&
            laneOf(row) == lane) {
            nearest = RowMoment{moment.table, index, range->start};
        }
    }
    return nearest;
}

} // namespace corelane
