#include "core/analysis/reports/intervals.h"

#include "core/analysis/reports/durations.h"
#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/query/table_grid.h"

#include <fmt/format.h>

#include <bit>

namespace corelane {
namespace {

NamedIntervals sortedByStart(NamedIntervals intervals) {
    for (auto& entry : intervals) {
        std::ranges::stable_sort(entry.second, {}, [](const Place& p) { return p.range.start; });
    }
    return intervals;
}

/// Buckets double, from a microsecond up.
void addHistogram(Table& table, const std::string& name, const std::vector<Place>& places) {
    std::map<int, Durations> buckets;
    for (const Place& place : places) {
        const auto micros = static_cast<std::uint64_t>(place.range.length() / 1us);
        buckets[static_cast<int>(std::bit_width(micros))].add(place.range.length(), place);
    }
    for (const auto& [width, lengths] : buckets) {
        const Nanos upper = 1us * (std::int64_t{1} << width);
        table.rows.push_back({{name, width == 0 ? 0ns : upper / 2, upper, lengths.count(),
                               Share{fraction(lengths.count().value, places.size())}},
                              lengths.place()});
    }
}

} // namespace

std::vector<TimeRange> unionOf(std::span<const Place> places) {
    std::vector<TimeRange> ranges;
    std::ranges::transform(places, std::back_inserter(ranges), &Place::range);
    std::ranges::sort(ranges, {}, &TimeRange::start);
    std::vector<TimeRange> merged;
    for (const TimeRange range : ranges) {
        if (!merged.empty() && range.start <= merged.back().end) {
            merged.back().end = std::max(merged.back().end, range.end);
        } else {
            merged.push_back(range);
        }
    }
    return merged;
}

NamedIntervals signpostIntervals(const Trace& trace, const Selection& selection) {
    const SelectionFilter filter(trace, selection);
    NamedIntervals intervals;
    for (const TrackId id : trace.tracks.ids()) {
        const TrackKey& key = trace.tracks[id].key;
        if (key.kind != SpanKind::Signpost) {
            continue;
        }
        forEachStartingIn(
            trace.tracks[id], selection.range,
            [&](const Span& span, std::size_t lane, std::size_t index) {
                const bool isSelected =
                    span.thread ? filter.has(span.thread) : filter.has(key.process);
                if (isSelected && span.isWhole() && !span.range().empty()) {
                    intervals[std::string(trace.catalog.strings[span.name])].push_back(
                        {key.process, span.thread, SpanMoment{id, lane, index, span.start},
                         span.range()});
                }
            });
    }
    return sortedByStart(std::move(intervals));
}

NamedIntervals tableIntervals(const Trace& trace, const Selection& selection,
                              const DataTable& table) {
    using View = std::shared_ptr<const TableView>;
    const RowSelector selector(trace, selection, table);
    NamedIntervals intervals;
    for (std::size_t index = 0; index < table.size(); ++index) {
        const RowRef row(table, index);
        if (const auto range = row.range(); range && !range->empty() && selector.has(index)) {
            const std::string label = row.label(trace.catalog);
            intervals[label.empty() ? table.roles().title : label].push_back(
                {row.process(trace.catalog), row.thread(),
                 RowMoment{View(View(), &table), index, range->start}, *range});
        }
    }
    return sortedByStart(std::move(intervals));
}

Report intervalsReport(const NamedIntervals& intervals) {
    constexpr std::size_t kTail = 95;
    Table table{"rows",
                "Intervals",
                {{"name", "Name"},
                 {"count", "Count"},
                 {"total_ns", "Total"},
                 {"median_ns", "Median"},
                 {"p95_ns", "p95"},
                 {"max_ns", "Longest"},
                 {"max_start_ns", "Longest at"}}};
    for (const auto& [name, places] : intervals) {
        Durations lengths;
        for (const Place& place : places) {
            lengths.add(place.range.length(), place);
        }
        table.rows.push_back(
            {{name, lengths.count(), lengths.total(), lengths.median(), lengths.percentile(kTail),
              lengths.longest(), Instant{lengths.place().range.start}},
             lengths.place()});
    }
    table.sortBy("total_ns");
    Table histogram{"histogram",
                    "Histogram",
                    {{"name", "Name"},
                     {"from_ns", "From"},
                     {"to_ns", "Below"},
                     {"count", "Count"},
                     {"share", "Share"}}};
    for (const Table::Row& row : table.rows) {
        const auto& name = std::get<std::string>(row.cells.front());
        addHistogram(histogram, name, intervals.at(name));
    }
    table.caption = intervals.empty()
                        ? "The selection has no intervals with both their ends."
                        : "Single events, and intervals that lack an end, are not counted.";
    histogram.caption = intervals.empty() ? table.caption : "";
    return {table, histogram};
}

Report signpostsReport(const Trace& trace, const Selection& selection) {
    Report report = intervalsReport(signpostIntervals(trace, selection));
    if (!hasSignposts(trace)) {
        report.front().caption =
            "The input has no signposts. The os_signpost instrument records them.";
    }
    for (Table& table : report) {
        sayUnfollowed(table, selection, {.cores = true});
    }
    return report;
}

bool hasSignposts(const Trace& trace) {
    return hasTrack(trace, SpanKind::Signpost);
}

SlowAndUsual slowAndUsual(const NamedIntervals& intervals, const std::string& name) {
    const auto found = intervals.find(name);
    if (found == intervals.end() || found->second.size() < 2) {
        throw InputError("The selection has fewer than two intervals named " + quoteExcerpt(name) +
                         ".");
    }
    std::vector<Place> places = found->second;
    std::ranges::stable_sort(places, {}, [](const Place& place) { return place.range.length(); });
    const std::size_t slow = (places.size() + 9) / 10;
    const std::size_t usual = places.size() / 2;
    return {
        unionOf(std::span(places).last(slow)), unionOf(std::span(places).first(usual)),
        fmt::format("the slowest {} of {} {}", formatCount(slow), formatCount(places.size()), name),
        fmt::format("the fastest {} of {} {}", formatCount(usual), formatCount(places.size()),
                    name)};
}

} // namespace corelane
