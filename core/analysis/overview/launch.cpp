#include "core/analysis/overview/launch.h"

#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/stacks/own_code.h"
#include "core/analysis/threads/critical_path.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/base/text.h"

namespace corelane {
namespace {

constexpr std::string_view kBetweenPhases = "Between the phases";

void addTo(TimeSplit& split, const Trace& trace, ThreadId thread, TimeRange range) {
    if (!thread) {
        split.unknown += range.length();
        return;
    }
    const ThreadLane& lane = trace.threadLanes[thread];
    const auto timesIn = [&lane](TimeRange part) {
        const ThreadTimes times(lane.shares(part));
        return std::pair(times.onCore(), times.waitingForCore() + times.in(ThreadState::Blocked));
    };
    auto [cpu, waiting] = timesIn(range);
    Nanos faults = 0ns;
    if (const SpanTrack* track = trackOf(trace, thread, SpanKind::Fault)) {
        // Faults within faults are in the other lanes.
        track->lanes.front().forEachIn(range, [&](const Span& fault) {
            const auto [onCore, offCore] = timesIn(fault.range().clippedTo(range));
            faults += onCore + offCore;
            cpu -= onCore;
            waiting -= offCore;
        });
    }
    split = {split.cpu + cpu, split.faults + faults, split.waiting + waiting,
             split.unknown + range.length() - cpu - faults - waiting};
}

/// Instruments' phases nest and overlap, so each moment goes to the shortest that holds it.
void addPhases(const Trace& trace, std::vector<Span> periods, Launch& launch) {
    std::set<Nanos> edges{launch.range.start, launch.range.end};
    for (const Span& period : periods) {
        edges.insert(
            {std::min(period.start, launch.range.end), std::min(period.end, launch.range.end)});
    }
    std::ranges::stable_sort(periods, {}, [](const Span& span) { return span.range().length(); });
    for (auto edge = edges.begin(); std::next(edge) != edges.end(); ++edge) {
        const TimeRange part{*edge, *std::next(edge)};
        const auto period = std::ranges::find_if(
            periods, [part](const Span& s) { return s.range().overlaps(part); });
        std::string_view name =
            period == periods.end() ? kBetweenPhases : trace.catalog.strings[period->name];
        name.remove_prefix(contains(name, " - ") ? name.find(" - ") + 3 : 0);
        auto phase = std::ranges::find(launch.phases, name, &LaunchPart::name);
        // Instruments leaves a nanosecond between two phases.
        if (name == kBetweenPhases && part.length() < 1us && !launch.phases.empty()) {
            phase = std::prev(launch.phases.end());
        } else if (phase == launch.phases.end()) {
            phase = launch.phases.insert(phase, {std::string(name), part});
        }
        phase->range = part.length() > phase->range.length() ? part : phase->range;
        phase->time += part.length();
        addTo(phase->split, trace, launch.thread, part);
    }
}

std::string nameOfWork(const Trace& trace, const DataTable& table, const RowRef& row) {
    const Catalog& catalog = trace.catalog;
    if (const StackId symbol = row[table.schema().find("symbol")].stack()) {
        const FrameId frame = catalog.stacks[symbol].frame;
        const ImageId image = catalog.stacks[frame].image;
        return briefNameOf(catalog, frame) +
               (image ? " (" + std::string(catalog.strings[catalog.stacks[image].name]) + ")" : "");
    }
    return std::string(baseName(row.text(table.schema().find("path"), catalog)));
}

void addLibraries(const Trace& trace, Launch& launch) {
    const DataTable* table = trace.findTable("dyld-activity-interval");
    for (std::size_t index = 0; table != nullptr && index < table->size(); ++index) {
        const RowRef row(*table, index);
        const std::optional<TimeRange> range = row.range();
        const std::string kind = row.text(table->schema().find("type"), trace.catalog);
        // These two hold the others.
        if (!range || !launch.range.contains(range->start) ||
            row.process(trace.catalog) != launch.process || kind == "Launch Executable" ||
            kind == "dlopen") {
            continue;
        }
        const std::string name = nameOfWork(trace, *table, row);
        LaunchPart& part = launch.libraries.emplace_back(
            LaunchPart{name.empty() ? kind : name, *range, range->length(), {}, kind});
        addTo(part.split, trace, row.thread(), *range);
    }
    std::ranges::stable_sort(launch.libraries, std::greater<>(), &LaunchPart::time);
}

Table::Row launchRow(const Trace& trace, const Launch& launch, const LaunchPart& part) {
    const TimeSplit& split = part.split;
    const bool isKnown = split.unknown < part.time;
    return {joined(processCells(trace.catalog, launch.process),
                   {part.name, textOrNothing(part.kind), Instant{part.range.start}, part.time,
                    Share{ratio(part.time, launch.range.length())}, cellIf(isKnown, split.cpu),
                    cellIf(isKnown && hasTrack(trace, SpanKind::Fault), split.faults),
                    cellIf(isKnown && trace.hasThreadStates(), split.waiting), split.unknown}),
            {launch.process, launch.thread, {}, part.range}};
}

} // namespace

std::optional<Launch> launchOf(const Trace& trace, ProcessId process) {
    /// A real launch has about a dozen.
    constexpr std::size_t kMaxPeriods = 200;
    const SpanTrack* track = trackOf(trace, {.process = process, .kind = SpanKind::LifeCycle});
    if (!process || track == nullptr) {
        return std::nullopt;
    }
    Launch launch{process, mainThreadOf(trace, process), {Nanos::max(), 0ns}};
    std::vector<Span> periods;
    std::optional<Nanos> foreground;
    forEachStartingIn(
        *track, TimeRange::everything(), [&](const Span& span, std::size_t, std::size_t) {
            const std::string_view name = trace.catalog.strings[span.name];
            if (name.starts_with("Initializing") || name.starts_with("Launching")) {
                periods.push_back(span);
                launch.range = {std::min(launch.range.start, span.start),
                                std::max(launch.range.end, span.end)};
                launch.drawsFrame = launch.drawsFrame || contains(name, "Initial Frame");
            } else if (name.starts_with("Foreground")) {
                foreground = std::min(foreground.value_or(span.start), span.start);
            }
        });
    if (periods.empty() || periods.size() > kMaxPeriods || launch.range.empty()) {
        return std::nullopt;
    }
    if (launch.drawsFrame && foreground > launch.range.end) {
        launch.range.end = *foreground;
    }
    addPhases(trace, std::move(periods), launch);
    addLibraries(trace, launch);
    return launch;
}

std::string describeSplit(const TimeSplit& split) {
    const Nanos all = split.cpu + split.faults + split.waiting + split.unknown;
    std::vector<std::string> parts;
    for (const auto& [time, name] :
         {std::pair(split.cpu, " CPU"), std::pair(split.faults, " page faults"),
          std::pair(split.waiting, " waiting"), std::pair(split.unknown, " unknown")}) {
        if (time * 100 >= all && split.unknown < all) {
            parts.push_back(formatDuration(time) + name);
        }
    }
    return join(parts, ", ");
}

Report launchReport(const Trace& trace, const Selection& selection) {
    const auto columns = [](const char* name) {
        return joined(processColumns(), {{"name", name},
                                         {"kind", "Work"},
                                         {"start_ns", "Start"},
                                         {"total_ns", "Time"},
                                         {"share", "Share"},
                                         {"cpu_ns", "CPU"},
                                         {"fault_ns", "Page faults"},
                                         {"waiting_ns", "Waiting"},
                                         {"unknown_ns", "Unknown"}});
    };
    Table phases{"rows", "Phases", columns("Phase")};
    Table libraries{"libraries", "Libraries and initialisers", columns("Name")};
    phases.caption = "The selection has no launch. The App Launch template records one.";
    const SelectionFilter filter(trace, selection);
    for (const ProcessId process : trace.processes) {
        const std::optional<Launch> launch =
            filter.has(process) ? launchOf(trace, process) : std::nullopt;
        if (!launch || !launch->range.overlaps(selection.range)) {
            continue;
        }
        for (const LaunchPart& part : launch->phases) {
            phases.rows.push_back(launchRow(trace, *launch, part));
        }
        for (const LaunchPart& part : launch->libraries) {
            libraries.rows.push_back(launchRow(trace, *launch, part));
        }
        phases.caption =
            formatDuration(launch->range.length()) +
            (launch->drawsFrame ? " to the first frame." : " until its own code began.") +
            " The split is of the main thread's time.";
    }
    if (libraries.rows.empty()) {
        libraries.caption =
            "The selection has no work of dyld's in a launch. The App Launch template records it.";
    }
    sayUnfollowed(phases, selection, {.threads = true, .cores = true});
    sayUnfollowed(libraries, selection, {.threads = true, .cores = true});
    return {phases, libraries};
}

bool hasLaunch(const Trace& trace) {
    return std::ranges::any_of(trace.processes, [&trace](ProcessId process) {
        const std::optional<Launch> launch = launchOf(trace, process);
        return launch && (launch->drawsFrame || !launch->libraries.empty());
    });
}

} // namespace corelane
