// The headline of each other kind of data.

#include "core/analysis/overview/frames.h"
#include "core/analysis/overview/launch.h"
#include "core/analysis/overview/memory.h"
#include "core/analysis/overview/table_statements.h"
#include "core/analysis/overview/task_use.h"
#include "core/analysis/reports/intervals.h"
#include "core/analysis/stacks/own_code.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/base/percentile.h"
#include "core/base/text.h"
#include "core/query/table_grid.h"

#include <fmt/format.h>

namespace corelane {
namespace {

void stateFrameRates(OverviewDraft& draft) {
    std::vector<FrameRate> rates = frameRatesIn(draft.trace, draft.asked.range);
    std::erase_if(rates, [](const FrameRate& rate) { return rate.framesPerSecond <= 0; });
    if (rates.empty()) {
        return;
    }
    std::vector<double> values;
    std::ranges::transform(rates, std::back_inserter(values), &FrameRate::framesPerSecond);
    const FrameRate lowest = std::ranges::min(rates, {}, &FrameRate::framesPerSecond);
    const double highest = std::ranges::max(values);
    draft.add(Topic::Frames,
              fmt::format("While anything moved, the screen drew a median of {:.0f} frames a "
                          "second: at most {:.0f}, "
                          "and as few as {:.0f} at {}.",
                          percentileOf(values, 50), highest, lowest.framesPerSecond,
                          formatTime(lowest.range.start)),
              lowest.range);
}

void stateHangs(OverviewDraft& draft) {
    const SpanTrack* track =
        trackOf(draft.trace, {.process = draft.subject.process, .kind = SpanKind::Hang});
    std::vector<Span> hangs;
    if (track != nullptr) {
        forEachStartingIn(
            *track, draft.asked.range,
            [&hangs](const Span& span, std::size_t, std::size_t) { hangs.push_back(span); });
    }
    // The hang of a report is all that the report is about, and its finding says so.
    if (!hangs.empty() && !hangs.front().note) {
        const Span longest =
            std::ranges::max(hangs, {}, [](const Span& span) { return span.range().length(); });
        draft
            .add(Topic::Frames,
                 fmt::format("{} was unresponsive {}for {}, at {}.", draft.name(),
                             hangs.size() > 1 ? countOf(hangs.size(), "time") + ", at most " : "",
                             formatDuration(longest.range().length()), formatTime(longest.start)),
                 longest.range())
            .place.thread = longest.thread;
    }
}

void stateBusyTurns(OverviewDraft& draft) {
    std::vector<BusyTurn> turns = std::move(busyTurns(draft.trace)[draft.subject.process]);
    std::erase_if(
        turns, [&draft](const BusyTurn& turn) { return !turn.range.overlaps(draft.asked.range); });
    if (!turns.empty()) {
        const BusyTurn longest =
            std::ranges::max(turns, {}, [](const BusyTurn& turn) { return turn.range.length(); });
        Statement& statement = draft.add(
            Topic::Frames,
            fmt::format("The main run loop of {} took {}. The longest, at {}, lasted {}.",
                        draft.name(), countOf(turns.size(), "turn"),
                        formatTime(longest.range.start), formatDuration(longest.range.length())),
            longest.range);
        statement.place.thread = longest.thread;
    }
}

NamedIntervals requestsIn(const Trace& trace, TimeRange range) {
    NamedIntervals requests;
    for (const TrackId id : trace.tracks.ids()) {
        if (trace.tracks[id].key.kind == SpanKind::Request) {
            forEachStartingIn(
                trace.tracks[id], range,
                [&](const Span& span, std::size_t lane, std::size_t index) {
                    requests[std::string(trace.catalog.strings[span.name])].push_back(
                        {.moment = SpanMoment{id, lane, index, span.start}, .range = span.range()});
                });
        }
    }
    return requests;
}

void stateFootprints(OverviewDraft& draft) {
    const Trace& trace = draft.trace;
    const SelectionFilter filter(trace, draft.asked);
    std::vector<Footprint> largest;
    ProcessId owner;
    const auto peakOf = [](const std::vector<Footprint>& readings) {
        return readings.empty() ? Footprint() : std::ranges::max(readings, {}, &Footprint::bytes);
    };
    for (const ProcessId process : trace.processes) {
        const bool isWanted = trace.info.target && !draft.asked.process
                                  ? process == draft.subject.process
                                  : filter.has(process);
        std::vector<Footprint> readings =
            footprintsOf(trace, isWanted ? process : ProcessId(), draft.asked.range);
        if (peakOf(readings).bytes > peakOf(largest).bytes) {
            largest = std::move(readings);
            owner = process;
        }
    }
    if (owner) {
        const bool isChosen = draft.asked.process || trace.info.target;
        const std::string first = formatSize(largest.front().bytes);
        const std::string last = formatSize(largest.back().bytes);
        const std::string peak = formatSize(peakOf(largest).bytes);
        draft
            .add(Topic::Memory,
                 fmt::format("The footprint of {}{} {}{}.", trace.catalog.nameOf(owner),
                             isChosen ? "" : ", the largest,",
                             first == last ? "was " + first : "went from " + first + " to " + last,
                             peak == first || peak == last ? ""
                                                           : ", and peaked at " + peak + " at " +
                                                                 formatTime(peakOf(largest).time)))
            .place = {.process = owner, .range = {peakOf(largest).time, peakOf(largest).time + 1s}};
    }
}

void stateTaskEnergy(OverviewDraft& draft) {
    constexpr std::size_t kMaxNamed = 3;
    const SelectionFilter filter(draft.trace, draft.asked);
    std::vector<TaskUse> uses = taskUses(draft.trace, draft.asked.range);
    std::erase_if(uses, [&](const TaskUse& use) { return !filter.has(use.process); });
    const auto stateTop = [&](const char* lead, const char* unit, TimeMean TaskUse::*figure) {
        // A mean is over the time for which the task is listed, which may be brief.
        const auto amountOf = [figure](const TaskUse& use) {
            return (use.*figure).value().value_or(0) * ratio(use.listed, 1s);
        };
        std::ranges::stable_sort(uses, std::greater<>(), amountOf);
        std::vector<std::string> parts;
        for (std::size_t i = 0; i < std::min(uses.size(), kMaxNamed) && amountOf(uses[i]) > 0;
             ++i) {
            parts.push_back(
                fmt::format("{} ({})", draft.trace.catalog.nameOf(uses[i].process),
                            formatReading((uses[i].*figure).value().value_or(0), unit)));
        }
        if (!parts.empty()) {
            draft.add(Topic::Energy, lead + join(parts, ", ") + ".").place.process =
                uses.front().process;
        }
    };
    stateTop("The highest energy impact was that of ", "", &TaskUse::energyImpact);
    stateTop("The most wakeups were those of ", "/s", &TaskUse::interruptWakeups);
}

} // namespace

void stateLaunch(OverviewDraft& draft) {
    const std::optional<Launch> launch = launchOf(draft.trace, draft.subject.process);
    if (!launch || !launch->drawsFrame || !launch->range.overlaps(draft.asked.range)) {
        return;
    }
    const LaunchPart longest = std::ranges::max(launch->phases, {}, &LaunchPart::time);
    std::string text = fmt::format(
        "{} drew its first frame after {}. The longest phase was {}, with {}", draft.name(),
        formatDuration(launch->range.length()), longest.name, formatDuration(longest.time));
    if (!launch->libraries.empty()) {
        const LaunchPart& slowest = launch->libraries.front();
        text += fmt::format(", and dyld's slowest step was {} for {}, with {}", slowest.kind,
                            slowest.name, formatDuration(slowest.time));
    }
    draft.add(Topic::Launch, text + ".", launch->range).place.thread = launch->thread;
}

void stateFrames(OverviewDraft& draft) {
    const std::vector<Hitch> hitches = hitchesOf(draft.trace, draft.asked);
    if (!hitches.empty()) {
        const Hitch worst =
            std::ranges::max(hitches, {}, [](const Hitch& hitch) { return hitch.range.length(); });
        draft
            .add(Topic::Frames,
                 fmt::format("{} made frames {} late in all, or {:.1f} ms a second. The longest, "
                             "at {}, was {}.",
                             countOf(hitches.size(), "hitch", "hitches"),
                             formatDuration(totalOf(hitches)),
                             hitchMillisecondsPerSecond(draft.trace, hitches, draft.asked.range),
                             formatTime(worst.range.start), formatDuration(worst.range.length())))
            .place = {worst.process, {}, worst.moment, worst.range};
    } else if (recordsHitches(draft.trace)) {
        draft.add(Topic::Frames, "No frame was late.");
    }
    stateFrameRates(draft);
    stateHangs(draft);
    stateBusyTurns(draft);
}

void stateIntervals(OverviewDraft& draft) {
    stateSlowestName(draft, Topic::Intervals, "Signposts",
                     signpostIntervals(draft.trace, draft.asked));
    stateSlowestName(draft, Topic::Intervals, "Spans", requestsIn(draft.trace, draft.asked.range));
}

void stateMemory(OverviewDraft& draft) {
    stateFootprints(draft);
    for (const auto& [owners, what] : {std::pair(leaksByOwner(draft.trace), "leaked"),
                                       std::pair(liveBytesByOwner(draft.trace), "still live")}) {
        if (!owners.empty()) {
            const MemoryOwner all = sumOf(owners);
            draft.add(Topic::Memory, fmt::format("{} in {} are {}. The most is {}.",
                                                 formatSize(all.bytes), countOf(all.count, "block"),
                                                 what, describeOwner(owners.front())));
        }
    }
}

void stateEnergy(OverviewDraft& draft) {
    stateTaskEnergy(draft);
    const std::vector<CounterTrack> counters = powerCounters(draft.trace);
    for (const std::string_view unit : {"mW", "%"}) {
        const CounterTrack* highest = nullptr;
        for (const CounterTrack& counter : counters) {
            if (counter.unit() == unit &&
                (highest == nullptr ||
                 meanOf(counter, draft.asked.range) > meanOf(*highest, draft.asked.range))) {
                highest = &counter;
            }
        }
        if (highest != nullptr) {
            stateCounter(draft, unit == "mW" ? Topic::Energy : Topic::Counters, *highest,
                         highest->name());
        }
    }
    if (const DataTable* log = draft.trace.findTable("abstract-power-measurement")) {
        for (const CounterTrack& counter : counterTracksOf(*log, draft.trace.catalog)) {
            stateCounter(draft, Topic::Energy, counter, "The level of energy use, out of 20,");
        }
    }
}

void stateCounters(OverviewDraft& draft) {
    const DataTable* table = draft.trace.findTable("counters-profile");
    if (table == nullptr) {
        return;
    }
    std::vector<double> sums;
    const RowList rows = selectedRows(draft.trace, draft.asked, *table, Progress());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const NarrativeId list =
            RowRef(*table, rows[i])[table->schema().find("counters-array")].parts();
        const std::vector<Value> counts =
            list ? draft.trace.catalog.narratives.partsOf(list) : std::vector<Value>();
        sums.resize(std::max(sums.size(), counts.size()));
        for (std::size_t counter = 0; counter < counts.size(); ++counter) {
            sums[counter] += counts[counter].number().value_or(0);
        }
    }
    std::vector<std::string> figures;
    std::ranges::transform(sums, std::back_inserter(figures),
                           [](double sum) { return sum == 0 ? "0" : formatReading(sum, ""); });
    if (!figures.empty()) {
        draft.add(Topic::Counters,
                  fmt::format("Over {}, the hardware counters add up to {}.",
                              countOf(rows.size(), "reading"), join(figures, "; ")));
    }
}

void stateLog(OverviewDraft& draft) {
    using View = std::shared_ptr<const TableView>;
    const Catalog& catalog = draft.trace.catalog;
    const DataTable* log = draft.trace.findTable(kLogTable);
    const RowList rows =
        log != nullptr ? selectedRows(draft.trace, draft.asked, *log, Progress()) : RowList();
    if (rows.size() == 0) {
        return;
    }
    std::map<std::string, std::uint64_t> counts;
    std::map<std::string, std::size_t> firstRows;
    std::uint64_t errors = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const RowRef row(*log, rows[i]);
        if (const std::string type = row.text(log->schema().find("message-type"), catalog);
            type == "Error" || type == "Fault") {
            const std::string format = row.text(log->schema().find("format-string"), catalog);
            // A format that is only a placeholder says nothing of what the messages share.
            const std::string key = format.size() < 16 ? row.label(catalog) : format;
            ++errors;
            ++counts[key];
            firstRows.try_emplace(key, rows[i]);
        }
    }
    const std::string lead = "The log has " + countOf(rows.size(), "message");
    if (errors == 0) {
        draft.add(Topic::Log, lead + ", and no error or fault.");
        return;
    }
    const auto [key, count] = heaviestOf(counts);
    const RowRef first(*log, firstRows[key]);
    const TimeRange range = first.range().value_or(TimeRange());
    draft
        .add(Topic::Log, fmt::format("{}, with {}. The commonest, {}, is like \"{}\".", lead,
                                     countOf(errors, "error or fault", "errors or faults"),
                                     countOf(count, "time"), excerptOf(first.label(catalog))))
        .place = {first.process(catalog),
                  {},
                  RowMoment{View(View(), log), first.index(), range.start},
                  range};
}

} // namespace corelane
