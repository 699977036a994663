#include "core/analysis/overview/frames.h"

#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/threads/culprits.h"
#include "core/base/text.h"
#include "core/query/table_grid.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// The newer first. A recording may have both, of the same frames.
constexpr std::array<std::string_view, 2> kHitchTables{"hitches", "hitches-summary"};

Table worstHitches(const Trace& trace, std::vector<Hitch> hitches, TimeRange range) {
    /// Only so many are explained, as that reads the samples.
    constexpr std::size_t kMaxExplained = 200;
    Table table{
        "rows", "Hitches",
        joined<Table::Column>({{"start_ns", "Start"}, {"duration_ns", "Late by"}},
                              joined(processColumns(), {{"cause", "Instruments says"},
                                                        {"main_thread", "The main thread"}}))};
    table.caption = fmt::format(
        "{}, {} in all: {:.1f} ms a second.", countOf(hitches.size(), "hitch", "hitches"),
        formatDuration(totalOf(hitches)), hitchMillisecondsPerSecond(trace, hitches, range));
    std::ranges::stable_sort(hitches, std::greater<>(),
                             [](const Hitch& h) { return h.range.length(); });
    for (const Hitch& hitch : hitches) {
        const std::string doing =
            table.rows.size() < kMaxExplained ? describeMainThreadIn(trace, hitch) : "";
        table.rows.push_back(
            {joined<Cell>({Instant{hitch.range.start}, hitch.range.length()},
                          joined(processCells(trace.catalog, hitch.process),
                                 {textOrNothing(hitch.cause), textOrNothing(doing)})),
             {hitch.process, {}, hitch.moment, hitch.range}});
    }
    if (hitches.empty()) {
        table.caption =
            recordsHitches(trace)
                ? "The selection has no hitches."
                : "The input has no hitches. The Animation Hitches template records them.";
    }
    return table;
}

Table hitchesBySecond(const std::vector<Hitch>& hitches) {
    std::map<Nanos, std::pair<std::uint64_t, Nanos>> seconds;
    for (const Hitch& hitch : hitches) {
        auto& [count, time] = seconds[std::chrono::floor<std::chrono::seconds>(hitch.range.start)];
        ++count;
        time += hitch.range.length();
    }
    Table table{"by_second",
                "By second",
                {{"start_ns", "Second"}, {"count", "Hitches"}, {"total_ns", "Hitch time"}}};
    for (const auto& [start, sum] : seconds) {
        table.rows.push_back(
            {{Instant{start}, Count{sum.first}, sum.second}, {.range = {start, start + 1s}}});
    }
    table.caption = hitches.empty() ? "The selection has no hitches."
                                    : "A hitch counts in the second in which it starts.";
    return table;
}

} // namespace

std::vector<Hitch> hitchesOf(const Trace& trace, const Selection& selection) {
    using View = std::shared_ptr<const TableView>;
    const auto* const name =
        std::ranges::find_if(kHitchTables, [&](auto n) { return trace.hasRowsOf(n); });
    std::vector<Hitch> hitches;
    if (name == kHitchTables.end()) {
        return hitches;
    }
    const DataTable& table = *trace.findTable(*name);
    const RowSelector selector(trace, selection, table);
    for (std::size_t index = 0; index < table.size(); ++index) {
        const RowRef row(table, index);
        if (const auto range = row.range(); range && !range->empty() && selector.has(index)) {
            hitches.push_back({*range, row.process(trace.catalog), row.label(trace.catalog),
                               RowMoment{View(View(), &table), index, range->start}});
        }
    }
    std::ranges::stable_sort(hitches, {}, [](const Hitch& hitch) { return hitch.range.start; });
    return hitches;
}

bool recordsHitches(const Trace& trace) {
    return std::ranges::any_of(trace.tables, [](const TableInfo& table) {
        return table.used && std::ranges::count(kHitchTables, table.name) > 0;
    });
}

Nanos totalOf(std::span<const Hitch> hitches) {
    Nanos total = 0ns;
    for (const Hitch& hitch : hitches) {
        total = std::min(total + hitch.range.length(), kMaxTime);
    }
    return total;
}

double hitchMillisecondsPerSecond(const Trace& trace, std::span<const Hitch> hitches,
                                  TimeRange range) {
    return 1000 *
           ratio(totalOf(hitches), range.clippedTo({0ns, trace.duration.value_or(0ns)}).length());
}

std::string describeMainThreadIn(const Trace& trace, const Hitch& hitch) {
    const ThreadId thread = mainThreadOf(trace, hitch.process ? hitch.process : trace.info.target);
    std::vector<std::string> sentences;
    if (thread) {
        for (const auto& sentence : explainStretch(trace, thread, hitch.range).sentences) {
            sentences.push_back(sentence.text);
        }
    }
    return join(sentences, ". ");
}

std::vector<FrameRate> frameRatesIn(const Trace& trace, TimeRange range) {
    std::vector<FrameRate> rates;
    const DataTable* table = trace.findTable(kFrameRateTable);
    for (std::size_t index = 0; table != nullptr && index < table->size(); ++index) {
        const RowRef row(*table, index);
        const std::optional<double> rate = row[table->schema().find("fps")].number();
        const auto time =
            rangeOfCells(row[table->roles().start], row[table->schema().find("period")], {});
        if (rate && time && time->overlaps(range)) {
            rates.push_back({*time, *rate});
        }
    }
    return rates;
}

std::map<ProcessId, std::vector<BusyTurn>> busyTurns(const Trace& trace) {
    const DataTable* table = trace.findTable("runloop-events");
    if (table == nullptr) {
        return {};
    }
    const ColumnId isMain = table->schema().find("is-main");
    const ColumnId interval = table->schema().find("interval-type");
    const ColumnId event = table->schema().find("event-type");
    // For each main thread: when a wait began (false) or ended (true).
    std::map<ThreadId, std::vector<std::pair<Nanos, bool>>> edges;
    for (std::size_t index = 0; index < table->size(); ++index) {
        const RowRef row(*table, index);
        const std::optional<TimeRange> range = row.range();
        if (range && row.thread() && row[isMain].number() == 1 &&
            row.text(interval, trace.catalog) == "waiting_for_events") {
            const std::string type = row.text(event, trace.catalog);
            edges[row.thread()].emplace_back(range->start, type == "2" || type == "END");
        }
    }
    std::map<ProcessId, std::vector<BusyTurn>> turns;
    for (auto& [thread, own] : edges) {
        std::ranges::stable_sort(own, {}, &std::pair<Nanos, bool>::first);
        for (std::size_t i = 1; i < own.size(); ++i) {
            const TimeRange turn{own[i - 1].first, own[i].first};
            const auto hides = [turn](TimeRange lost) {
                return lost.overlaps(turn);
            };
            if (own[i - 1].second && !own[i].second && std::ranges::none_of(trace.lost, hides)) {
                turns[trace.catalog[thread].process].push_back({thread, turn});
            }
        }
    }
    return turns;
}

Report hitchesReport(const Trace& trace, const Selection& selection) {
    const std::vector<Hitch> hitches = hitchesOf(trace, selection);
    Table rates{"frame_rates",
                "Frames per second",
                {{"start_ns", "Start"}, {"duration_ns", "Length"}, {"fps", "Frames per second"}}};
    for (const auto& [range, rate] : frameRatesIn(trace, selection.range)) {
        rates.rows.push_back({{Instant{range.start}, range.length(), rate}, {.range = range}});
    }
    rates.caption = rates.rows.empty()
                        ? "The selection has no frame rates."
                        : "Of the whole screen. A low rate may only mean that nothing moved.";
    Report report{worstHitches(trace, hitches, selection.range), hitchesBySecond(hitches), rates};
    for (Table& table : report) {
        sayUnfollowed(table, selection,
                      {.process = table.key == rates.key, .threads = true, .cores = true});
    }
    return report;
}

bool hasFrames(const Trace& trace) {
    return recordsHitches(trace) || trace.hasRowsOf(kFrameRateTable);
}

} // namespace corelane
