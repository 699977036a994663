#include "core/analysis/overview/table_statements.h"

#include "core/analysis/overview/task_use.h"
#include "core/analysis/stacks/own_code.h"
#include "core/base/text.h"
#include "core/query/table_grid.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// Those that another statement is about.
bool isToldElsewhere(std::string_view table) {
    constexpr std::array<std::string_view, 15> kTables{"hitches",
                                                       "hitches-summary",
                                                       "core-animation-fps-estimate",
                                                       "runloop-events",
                                                       "os-log",
                                                       "leaks",
                                                       "allocations",
                                                       "abstract-power-measurement",
                                                       "counters-profile",
                                                       "dyld-activity-interval",
                                                       "region-of-interest",
                                                       kActivityTable,
                                                       kThermalStateTable,
                                                       "system-load",
                                                       "dyld-library-load"};
    return isReadOnDemand(table) || std::ranges::count(kTables, table) > 0 ||
           (std::ranges::count(kToolTables, table, &ToolTable::name) > 0 && table != kExecs.name &&
            table != kProcessStates.name);
}

/// False for a table whose rows are moments.
bool stateLengths(OverviewDraft& draft, const DataTable& table) {
    const NamedIntervals intervals = tableIntervals(draft.trace, draft.asked, table);
    const auto lasts = [](const auto& entry) {
        return std::ranges::any_of(entry.second,
                                   [](const Place& place) { return place.range.length() > 1ns; });
    };
    if (std::ranges::none_of(intervals, lasts)) {
        return false;
    }
    stateSlowestName(draft, Topic::Tables, table.roles().title, intervals);
    return true;
}

/// The first of the table's counters that ever changes.
bool stateFirstCounter(OverviewDraft& draft, const DataTable& table) {
    const std::string& title = table.roles().title;
    for (const CounterTrack& counter : counterTracksOf(table, draft.trace.catalog)) {
        const CounterTrack::Reading* peak = counter.highestIn(draft.asked.range);
        if (peak != nullptr && peak->value > counter.lowest()) {
            stateCounter(draft, Topic::Counters, counter,
                         containsIgnoringCase(title, counter.name())
                             ? title
                             : title + ": " + counter.name());
            return true;
        }
    }
    return false;
}

void stateRows(OverviewDraft& draft, const DataTable& table) {
    constexpr std::size_t kMaxListed = 3;
    const RowList rows = selectedRows(draft.trace, draft.asked, table, Progress());
    std::map<std::string, std::uint64_t> labels;
    std::vector<std::string> listed;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const RowRef row(table, rows[i]);
        const std::string label = row.label(draft.trace.catalog);
        // A bare number is a code whose meaning the recording does not give.
        if (label.empty() || parseUnsigned(label)) {
            continue;
        }
        ++labels[label];
        if (rows.size() <= kMaxListed) {
            listed.push_back(excerptOf(label) +
                             (row.range() ? " at " + formatTime(row.range()->start) : ""));
        }
    }
    std::string text =
        listed.size() == rows.size() ? join(listed, ", ") : countOf(rows.size(), "row");
    if (listed.empty() && !labels.empty() && heaviestOf(labels).second > 1) {
        const auto [label, count] = heaviestOf(labels);
        text += fmt::format(", {} of them {}", count == rows.size() ? "all" : formatCount(count),
                            excerptOf(label));
    }
    if (rows.size() > 0) {
        draft.add(Topic::Tables, table.roles().title + ": " + text + ".").place.process =
            draft.asked.process;
    }
}

void stateProcessStates(OverviewDraft& draft) {
    const SelectionFilter filter(draft.trace, draft.asked);
    std::uint64_t processes = 0;
    std::map<std::string, std::uint64_t> counts;
    draft.trace.forEachRowOf(kProcessStates, [&](const RowRef& row) {
        if (!filter.has(row.process(draft.trace.catalog))) {
            return;
        }
        ++processes;
        for (const auto& [column, words] :
             {std::pair(kProcessStates["app-nap"], " in App Nap"),
              std::pair(kProcessStates["background"], " under background policy")}) {
            if (row[column].number()) {
                counts[words] += row[column].number() == 1 ? 1 : 0;
            }
        }
        if (const std::optional<double> priority = row[kProcessStates["priority"]].number()) {
            counts[" with no thread above priority 4"] += *priority <= 4 ? 1 : 0;
        }
    });
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [words, count] : counts) {
        parts.push_back(formatCount(count) + words);
    }
    if (!parts.empty()) {
        draft
            .add(Topic::Tables,
                 fmt::format("The input shows {} at one moment: {}.",
                             countOf(processes, "process", "processes"), join(parts, ", ")))
            .place.process = draft.asked.process;
    }
}

} // namespace

std::string excerptOf(std::string_view text) {
    constexpr std::size_t kLongest = 70;
    return printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "…" : "");
}

std::optional<double> meanOf(const CounterTrack& counter, TimeRange range) {
    TimeMean mean;
    for (const CounterTrack::Reading& reading : counter.readings()) {
        mean.add(reading.value, reading.range.clippedTo(range).length());
    }
    return mean.value();
}

void stateCounter(OverviewDraft& draft, Topic topic, const CounterTrack& counter,
                  const std::string& name) {
    const std::optional<double> mean = meanOf(counter, draft.asked.range);
    const CounterTrack::Reading* highest = counter.highestIn(draft.asked.range);
    if (!mean || highest == nullptr) {
        return;
    }
    const std::string usual = formatReading(*mean, counter.unit());
    const std::string peak = formatReading(highest->value, counter.unit());
    draft
        .add(topic, usual == peak ? fmt::format("{} was {}.", name, usual)
                                  : fmt::format("{} averaged {}, and peaked at {} at {}.", name,
                                                usual, peak, formatTime(highest->range.start)))
        .place = {.process = draft.asked.process, .range = highest->range};
}

void stateSlowestName(OverviewDraft& draft, Topic topic, const std::string& lead,
                      const NamedIntervals& intervals) {
    if (intervals.empty()) {
        return;
    }
    const Table::Row top = intervalsReport(intervals).front().rows.front();
    const auto count = std::get<Count>(top.cells[1]).value;
    const std::string name = excerptOf(formatCell(top.cells[0]));
    const std::string figures =
        count == 1 ? fmt::format("{}, from {}", formatCell(top.cells[2]),
                                 formatTime(top.place.range.start))
                   : fmt::format("{} over {}, with a median of {} and at most {}, at {}",
                                 formatCell(top.cells[2]), countOf(count, "interval"),
                                 formatCell(top.cells[3]), formatCell(top.cells[5]),
                                 formatTime(top.place.range.start));
    draft
        .add(topic, intervals.size() == 1
                        ? fmt::format("{}: {} took {}.", lead, name, figures)
                        : fmt::format("{}: of {} names, {} took the most time, {}.", lead,
                                      formatCount(intervals.size()), name, figures))
        .place = top.place;
}

void stateContents(OverviewDraft& draft) {
    constexpr std::size_t kMaxListed = 4;
    std::vector<std::string> parts;
    for (const TableInfo& table : draft.trace.tables) {
        if (table.rows > 0 && table.name != "trace-toc") {
            parts.push_back(countOf(table.rows, "row") + " of " + table.name);
        }
    }
    if (parts.size() > kMaxListed) {
        parts[kMaxListed - 1] = formatCount(parts.size() - kMaxListed + 1) + " more tables";
        parts.resize(kMaxListed);
    }
    if (draft.statements.empty() && !parts.empty()) {
        draft.add(Topic::Tables,
                  "Nothing here shows where time went. The input holds " + join(parts, ", ") + ".");
    }
}

void stateOtherTables(OverviewDraft& draft) {
    constexpr std::size_t kMaxTables = 4;
    std::vector<const DataTable*> tables;
    for (const auto& [name, table] : draft.trace.data) {
        if (table.size() > 0 && !isToldElsewhere(name)) {
            tables.push_back(&table);
        }
    }
    // Those that Corelane knows come first, and then the largest.
    std::ranges::stable_sort(tables, std::greater<>(), [](const DataTable* t) {
        return std::pair(!t->roles().isGuessed, t->size());
    });
    tables.resize(std::min(tables.size(), kMaxTables));
    const std::size_t before = draft.statements.size();
    stateProcessStates(draft);
    for (const DataTable* table : tables) {
        const bool isTold = table->roles().hasSpans() ? stateLengths(draft, *table)
                                                      : stateFirstCounter(draft, *table);
        if (!isTold) {
            stateRows(draft, *table);
        }
    }
    for (Statement& statement : std::span(draft.statements).subspan(before)) {
        statement.isDetail = true;
    }
}

} // namespace corelane
