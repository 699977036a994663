#pragma once

#include "core/analysis/reports/table.h"
#include "core/base/progress.h"

namespace corelane {

/// The selected raw events, in time order until sorted. A row is put into words only when it is
/// asked for.
class EventList {
public:
    /// Each word of `filter` must occur in an event's name, thread or process; or be its id, or one
    /// of its arguments, as 0x…. The trace must outlive the list.
    EventList(const Trace& trace, const Selection& selection, std::string_view filter,
              const Progress& progress);

    static std::vector<Table::Column> columns();

    std::size_t size() const { return rows_.size(); }
    Table::Row row(std::size_t index) const;

    /// Equal rows stay in time order. Call it at most once.
    void sort(RowOrder order, const Progress& progress);
    bool isInTimeOrder() const { return isInTimeOrder_; }

    /// The first row at or after the time, or else the last. There must be one, in time order.
    std::size_t rowAt(Nanos time) const;

    /// How many there are; or with none, why.
    std::string caption() const;

private:
    const RawEvent& event(std::size_t index) const { return trace_->events[rows_[index]]; }

    const Trace* trace_;
    std::shared_ptr<const Grid> grid_;
    RowList rows_;
    bool isInTimeOrder_ = true;
};

} // namespace corelane
