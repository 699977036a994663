#include "core/analysis/tables/text_search.h"

#include "core/base/text.h"

namespace corelane {
namespace {

class TextSearch {
public:
    TextSearch(const Trace& trace, std::string_view text, const Progress& progress)
        : trace_(trace), text_(text), progress_(progress) {}

    TextMatches run() {
        for (const auto& entry : trace_.data) {
            if (entry.second.roles().hasSpans()) {
                searchRows(entry.second);
            }
        }
        for (const TrackId track : trace_.tracks.ids()) {
            if (trace_.tracks[track].key.kind == SpanKind::Signpost) {
                searchSignposts(track);
            }
        }
        keepEarliest();
        Table table{"rows", "Found",
                    joined<Table::Column>(
                        {{"start_ns", "Time"}, {"duration_ns", "Length"}, {"source", "In"}},
                        joined(processColumns(), {{"text", "Text"}})),
                    std::move(rows_)};
        if (count_ == 0) {
            table.caption = "No signpost, log message or other row holds that text.";
        } else if (count_ > kMaxSearchRows) {
            table.caption = "The first " + formatCount(kMaxSearchRows) + " of " +
                            formatCount(count_) + " matches in the whole recording.";
        } else {
            table.caption = countOf(count_, "match", "matches") + " in the whole recording.";
        }
        return {std::move(table), count_};
    }

private:
    void searchRows(const DataTable& table) {
        using View = std::shared_ptr<const TableView>;
        for (std::size_t index = 0; index < table.size(); ++index) {
            progress_.throwIfCancelled();
            const RowRef row(table, index);
            const std::string label = row.label(trace_.catalog);
            if (const auto range =
                    containsIgnoringCase(label, text_) ? row.range() : std::nullopt) {
                add(table.roles().title, label,
                    {row.process(trace_.catalog), row.thread(),
                     RowMoment{View(View(), &table), index, range->start}, *range});
            }
        }
    }

    void searchSignposts(TrackId id) {
        const Catalog& catalog = trace_.catalog;
        const SpanTrack& track = trace_.tracks[id];
        for (std::size_t lane = 0; lane < track.lanes.size(); ++lane) {
            const Column<Span>& spans = track.lanes[lane].intervals();
            for (std::size_t index = 0; index < spans.size(); ++index) {
                progress_.throwIfCancelled();
                const Span& span = spans[index];
                const std::string label = joinWithDots(
                    {std::string(catalog.strings[span.name]),
                     span.note ? catalog.describe(Value::of(ValueKind::Narrative, span.note))
                               : ""});
                if (containsIgnoringCase(label, text_)) {
                    add("Signposts", label,
                        {track.key.process, span.thread, SpanMoment{id, lane, index, span.start},
                         span.range()});
                }
            }
        }
    }

    void add(const std::string& source, const std::string& label, Place place) {
        ++count_;
        std::vector<Cell> cells =
            joined<Cell>({Instant{place.range.start},
                          cellIf(!place.range.empty(), place.range.length()), source},
                         joined(processCells(trace_.catalog, place.process), {label}));
        rows_.push_back({std::move(cells), std::move(place)});
        if (rows_.size() == 2 * kMaxSearchRows) {
            keepEarliest();
        }
    }

    void keepEarliest() {
        std::ranges::stable_sort(rows_, {},
                                 [](const Table::Row& row) { return row.place.range.start; });
        rows_.resize(std::min(rows_.size(), kMaxSearchRows));
    }

    const Trace& trace_;
    std::string_view text_;
    const Progress& progress_;
    std::vector<Table::Row> rows_;
    std::size_t count_ = 0;
};

} // namespace

TextMatches searchText(const Trace& trace, std::string_view text, const Progress& progress) {
    return TextSearch(trace, text, progress).run();
}

} // namespace corelane
