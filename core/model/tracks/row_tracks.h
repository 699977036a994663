#pragma once

#include "core/model/schedule/lane.h"
#include "core/model/tables/table_view.h"

namespace corelane {

/// The time of one row of a table.
struct RowSpan {
    Nanos start{};
    Nanos end{};
    std::uint32_t row = 0;

    TimeRange range() const { return {start, end}; }
};

struct RowSpanClassifier {
    static constexpr std::size_t kClassCount = 1;
    std::size_t operator()(const RowSpan&) const { return 0; }
};

using RowLane = Lane<Column<RowSpan>, RowSpanClassifier>;

/// The rows of one owner, in one series of a table. With no owner, they are about the whole system.
struct RowTrack {
    std::string title;
    ProcessId process;
    ThreadId thread;
    /// A row is in the first free lane that its depth allows, so that nested rows lie below.
    std::vector<RowLane> lanes{};
};

/// By title. Empty for a table that is not shown as spans.
std::vector<RowTrack> rowTracksOf(const TableView& table, const Catalog& catalog);

} // namespace corelane
