#include "core/analysis/reports/event_list.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

namespace corelane {
namespace {

/// One word of a filter, looked up once in the names.
class Term {
public:
    Term(const Trace& trace, std::string_view word)
        : number_(word.starts_with("0x") ? parseHex(word) : std::nullopt),
          threads_(trace.catalog.threads().size()) {
        for (const auto& [id, name] : trace.eventNames) {
            if (containsIgnoringCase(trace.catalog.strings[name], word)) {
                ids_.insert(id);
            }
        }
        for (const ThreadId thread : threads_.ids()) {
            threads_[thread] = containsIgnoringCase(trace.catalog.labelOf(thread), word) ? 1 : 0;
        }
    }

    bool matches(const RawEvent& event) const {
        return (event.thread && threads_[event.thread] != 0) || ids_.contains(event.id()) ||
               (number_ && hasNumber(event));
    }

private:
    bool hasNumber(const RawEvent& event) const {
        const std::array<std::uint64_t, 6> numbers{event.debugId, numberOf(event.id()), event.arg1,
                                                   event.arg2,    event.arg3,           event.arg4};
        return std::ranges::count(numbers, *number_) > 0;
    }

    std::optional<std::uint64_t> number_;
    IdVector<ThreadId, char> threads_;
    std::unordered_set<EventId> ids_;
};

std::string_view phaseOf(const RawEvent& event) {
    constexpr std::array kPhases{"", "start", "end", "start and end"};
    return kPhases[event.debugId & RawEvent::kFunctionBits];
}

CoreId coreOf(const Trace& trace, const RawEvent& event) {
    return event.cpu < trace.catalog.cores().size() ? CoreId(event.cpu) : CoreId();
}

/// A number that orders events as one column's cells do.
using SortKey = std::function<std::uint64_t(const RawEvent&)>;

/// The place of each id's cell among all the cells, from 1. Equal cells share one.
template <class IdType>
std::vector<std::pair<IdType, std::uint64_t>> ranksOf(std::vector<std::pair<IdType, Cell>> cells) {
    std::ranges::sort(cells, isLess, &std::pair<IdType, Cell>::second);
    std::vector<std::pair<IdType, std::uint64_t>> ranks;
    std::uint64_t rank = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        rank += i == 0 || isLess(cells[i - 1].second, cells[i].second) ? 1 : 0;
        ranks.emplace_back(cells[i].first, rank);
    }
    return ranks;
}

SortKey byName(const Trace& trace) {
    std::vector<std::pair<EventId, Cell>> names;
    for (const auto& [id, name] : trace.eventNames) {
        names.emplace_back(id, std::string(trace.catalog.strings[name]));
    }
    const auto ranks = ranksOf(std::move(names));
    return [rankOf = std::unordered_map<EventId, std::uint64_t>(ranks.begin(), ranks.end())](
               const RawEvent& event) {
        return rankOf.at(event.id());
    };
}

SortKey byThreadCell(const Catalog& catalog, std::size_t cell) {
    std::vector<std::pair<ThreadId, Cell>> cells;
    for (const ThreadId thread : catalog.threads().ids()) {
        cells.emplace_back(thread, threadCells(catalog, thread)[cell]);
    }
    IdVector<ThreadId, std::uint64_t> rankOf(cells.size());
    for (const auto& [thread, rank] : ranksOf(std::move(cells))) {
        rankOf[thread] = rank;
    }
    return [rankOf = std::move(rankOf)](const RawEvent& event) {
        return event.thread ? rankOf[event.thread] : 0;
    };
}

SortKey sortKeyOf(const Trace& trace, const std::string& column) {
    const std::vector<Table::Column> ofThread = threadColumns();
    if (const auto cell = std::ranges::find(ofThread, column, &Table::Column::key);
        cell != ofThread.end()) {
        return byThreadCell(trace.catalog, static_cast<std::size_t>(cell - ofThread.begin()));
    }
    const std::map<std::string, SortKey> numbers{{"time_ns",
                                                  [](const RawEvent& e) {
                                                      return e.time.count();
                                                  }},
                                                 {"phase",
                                                  [](const RawEvent& e) {
                                                      return e.debugId & RawEvent::kFunctionBits;
                                                  }},
                                                 {"cpu",
                                                  [](const RawEvent& e) {
                                                      return e.cpu == RawEvent::kNoCpu ? 0
                                                                                       : e.cpu + 1;
                                                  }},
                                                 {"arg1",
                                                  [](const RawEvent& e) {
                                                      return e.arg1;
                                                  }},
                                                 {"arg2",
                                                  [](const RawEvent& e) {
                                                      return e.arg2;
                                                  }},
                                                 {"arg3",
                                                  [](const RawEvent& e) {
                                                      return e.arg3;
                                                  }},
                                                 {"arg4",
                                                  [](const RawEvent& e) {
                                                      return e.arg4;
                                                  }},
                                                 {"id", [](const RawEvent& e) {
                                                      return numberOf(e.id());
                                                  }}};
    return column == "name" ? byName(trace) : numbers.at(column);
}

} // namespace

EventList::EventList(const Trace& trace, const Selection& selection, std::string_view filter,
                     const Progress& progress)
    : trace_(&trace) {
    constexpr std::size_t kEventsBetweenChecks = 65536;
    first_ = firstFrom(trace.events, selection.range.start);
    end_ = std::max(first_, firstFrom(trace.events, selection.range.end));
    std::vector<Term> terms;
    for (const std::string_view word : splitWords(filter)) {
        terms.emplace_back(trace, word);
    }
    isWholeRange_ = terms.empty() && selection == Selection{.range = selection.range};
    const SelectionFilter selected(trace, selection);
    for (std::size_t i = first_; i < end_ && !isWholeRange_; ++i) {
        if (i % kEventsBetweenChecks == 0) {
            progress.throwIfCancelled();
        }
        const RawEvent& event = trace.events[i];
        if (selected.has(event.thread) && selected.has(coreOf(trace, event)) &&
            std::ranges::all_of(terms,
                                [&event](const Term& term) { return term.matches(event); })) {
            chosen_.append(static_cast<std::uint32_t>(i - first_));
        }
    }
}

std::vector<Table::Column> EventList::columns() {
    return joined(
        joined({{"time_ns", "Time"}, {"name", "Event"}, {"phase", "Phase"}, {"cpu", "CPU"}},
               threadColumns()),
        {{"arg1", "arg1"}, {"arg2", "arg2"}, {"arg3", "arg3"}, {"arg4", "arg4"}, {"id", "Id"}});
}

Table::Row EventList::row(std::size_t index) const {
    const Catalog& catalog = trace_->catalog;
    const RawEvent& raw = event(index);
    const std::vector<Cell> what{
        Instant{raw.time}, std::string(catalog.strings[trace_->eventNames.at(raw.id())]),
        textOrNothing(phaseOf(raw)), raw.cpu == RawEvent::kNoCpu ? Cell() : std::int64_t{raw.cpu}};
    Table::Row row{joined(joined(what, threadCells(catalog, raw.thread)),
                          {formatHex(raw.arg1), formatHex(raw.arg2), formatHex(raw.arg3),
                           formatHex(raw.arg4), fmt::format("{:#010x}", numberOf(raw.id()))})};
    const CoreId core = coreOf(*trace_, raw);
    if (core && !trace_->coreLanes[core].empty()) {
        row.place.moment = CoreMoment{core, raw.time};
    } else if (raw.thread) {
        row.place.moment = ThreadMoment{raw.thread, raw.time};
    }
    return row;
}

void EventList::sort(RowOrder order, const Progress& progress) {
    const std::string column = columns().at(order.column).key;
    if (column == "time_ns" && order.rising) {
        return;
    }
    const SortKey keyOf = sortKeyOf(*trace_, column);
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed(size());
    for (std::size_t row = 0; row < keyed.size(); ++row) {
        const std::uint64_t key = keyOf(event(row));
        keyed[row] = {order.rising ? key : ~key,
                      isWholeRange_ ? static_cast<std::uint32_t>(row) : chosen_[row]};
    }
    progress.throwIfCancelled();
    std::ranges::sort(keyed);
    chosen_ = {};
    for (const auto& entry : keyed) {
        chosen_.append(entry.second);
    }
    isWholeRange_ = false;
    isInTimeOrder_ = false;
}

std::size_t EventList::rowAt(Nanos time) const {
    const auto isEarlier = [time](const RawEvent& event) {
        return event.time < time;
    };
    const std::size_t row =
        isWholeRange_ ? std::max(trace_->events.partitionPoint(isEarlier), first_) - first_
                      : chosen_.partitionPoint(
                            [&](std::uint32_t i) { return isEarlier(trace_->events[first_ + i]); });
    return std::min(row, size() - 1);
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
