#include "core/analysis/reports/event_list.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <numeric>

namespace corelane {
namespace {

/// The columns that the command line promises. After them comes one to search by alone: the id
/// with its start and end bits.
class EventGrid final : public Grid {
public:
    explicit EventGrid(const Trace& trace)
        : trace_(trace),
          columns_(joined(EventList::columns(), {{"", "", GridColumn::Search::Hex}})) {}

    const std::vector<GridColumn>& columns() const override { return columns_; }
    std::size_t size() const override { return trace_.events.size(); }

    Value keyAt(std::size_t row, std::size_t column) const override {
        const RawEvent& event = trace_.events[row];
        switch (column) {
        case Time:
            return Value::ofSigned(event.time.count());
        case Name:
            return Value::of(ValueKind::Text, trace_.eventNames.at(event.id()));
        case Phase:
            return countCell(event.debugId & RawEvent::kFunctionBits);
        case Cpu:
            return event.cpu == RawEvent::kNoCpu ? Value() : countCell(event.cpu);
        case EventNumber:
            return countCell(numberOf(event.id()));
        case DebugId:
            return countCell(event.debugId);
        default:
            return column < FirstArgument
                       ? Value::of(ValueKind::Thread, event.thread)
                       : countCell(std::array{event.arg1, event.arg2, event.arg3,
                                              event.arg4}[column - FirstArgument]);
        }
    }

    Cell cellAt(std::size_t row, std::size_t column) const override {
        constexpr std::array kPhases{"", "start", "end", "start and end"};
        const Value key = keyAt(row, column);
        switch (column) {
        case Time:
            return Instant{Nanos(key.signedInteger())};
        case Name:
            return std::string(trace_.catalog.strings[key.text()]);
        case Phase:
            return textOrNothing(kPhases[key.bits]);
        case Cpu:
            return cellIf(!key.isAbsent(), key.signedInteger());
        case EventNumber:
        case DebugId:
            return fmt::format("{:#010x}", key.bits);
        default:
            return column < FirstArgument
                       ? threadCells(trace_.catalog, key.thread())[column - FirstOfThread]
                       : formatHex(key.bits);
        }
    }

private:
    enum Position : std::uint8_t {
        Time,
        Name,
        Phase,
        Cpu,
        FirstOfThread,
        FirstArgument = FirstOfThread + 4,
        EventNumber = FirstArgument + 4,
        DebugId
    };

    const Trace& trace_;
    std::vector<GridColumn> columns_;
};

CoreId coreOf(const Trace& trace, const RawEvent& event) {
    return event.cpu < trace.catalog.cores().size() ? CoreId(event.cpu) : CoreId();
}

} // namespace

EventList::EventList(const Trace& trace, const Selection& selection, std::string_view filter,
                     const Progress& progress)
    : trace_(&trace), grid_(std::make_shared<EventGrid>(trace)) {
    const std::size_t first = firstFrom(trace.events, selection.range.start);
    rows_ = {first, std::max(first, firstFrom(trace.events, selection.range.end))};
    if (selection != Selection{.range = selection.range}) {
        const SelectionFilter selected(trace, selection);
        rows_ = rows_.where(
            [&](std::size_t row) {
                const RawEvent& event = trace.events[row];
                return selected.has(event.thread) && selected.has(coreOf(trace, event));
            },
            progress);
    }
    rows_ = filteredRows(*grid_, std::move(rows_), filter, progress);
}

std::vector<Table::Column> EventList::columns() {
    using enum GridColumn::Search;
    return {{"time_ns", "Time", None},
            {"name", "Event"},
            {"phase", "Phase", None},
            {"cpu", "CPU", None},
            {"pid", "pid", None},
            {"process", "Process"},
            {"tid", ""},
            {"thread", "Thread"},
            {"arg1", "arg1", Hex},
            {"arg2", "arg2", Hex},
            {"arg3", "arg3", Hex},
            {"arg4", "arg4", Hex},
            {"id", "Id", Hex}};
}

Table::Row EventList::row(std::size_t index) const {
    const RawEvent& raw = event(index);
    Table::Row row{grid_->cellsOf(rows_[index])};
    row.cells.pop_back();
    const CoreId core = coreOf(*trace_, raw);
    if (core && !trace_->coreLanes[core].empty()) {
        row.place.moment = CoreMoment{core, raw.time};
    } else if (raw.thread) {
        row.place.moment = ThreadMoment{raw.thread, raw.time};
    }
    return row;
}

void EventList::sort(RowOrder order, const Progress& progress) {
    if (columns().at(order.column).key != "time_ns" || !order.rising) {
        rows_ = sortedRows(*grid_, std::move(rows_), order, progress);
        isInTimeOrder_ = false;
    }
}

std::size_t EventList::rowAt(Nanos time) const {
    std::size_t first = 0;
    for (std::size_t last = size() - 1; first < last;) {
        const std::size_t middle = std::midpoint(first, last);
        if (event(middle).time < time) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return first;
}

std::string EventList::caption() const {
    if (trace_->events.empty()) {
        return "The input has no raw kernel events. Capture them with ktrace, or export the kdebug "
               "tables.";
    }
    if (size() == 0) {
        return "No event matches the selection and the filter.";
    }
    const std::string all = countOf(trace_->events.size(), "event");
    return size() == trace_->events.size() ? all : formatCount(size()) + " of " + all;
}

} // namespace corelane
