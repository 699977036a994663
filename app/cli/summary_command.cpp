#include "app/cli/command.h"
#include "app/cli/json.h"
#include "app/cli/terminal.h"
#include "core/analysis/overview/summary.h"
#include "core/base/text.h"

#include <numeric>

namespace corelane::cli {
namespace {

std::string keyOf(ThreadState state) {
    std::string key(nameOf(state));
    key[0] = static_cast<char>(key[0] - 'A' + 'a');
    return key;
}

Json coresJson(const Trace& trace, const Summary& summary) {
    Json cores = Json::array();
    for (const CoreSummary& entry : summary.cores) {
        const Core& core = trace.catalog[entry.core];
        cores.push_back({{"id", entry.core.index()},
                         {"kind", orNull(core.kind.label())},
                         {"kind_certainty", nameOf(core.kindCertainty)},
                         {"busy_ns", orNull(entry.busy)},
                         {"samples", entry.samples.count}});
    }
    return cores;
}

Json processesJson(const Trace& trace, const Summary& summary) {
    Json processes = Json::array();
    for (const ProcessSummary& entry : summary.processes) {
        const Process& process = trace.catalog[entry.process];
        const Lifetime lifetime = lifetimeOf(trace.lifetimes, entry.process);
        processes.push_back({{"pid", numberOf(process.pid)},
                             {"name", orNull(trace.catalog.strings[process.name])},
                             {"threads", entry.threads > 0 ? Json(entry.threads) : Json()},
                             {"cpu_ns", orNull(entry.cpu)},
                             {"cpu_certainty", nameOf(entry.cpuCertainty)},
                             {"samples", entry.samples.count},
                             {"started_ns", orNull(lifetime.start)},
                             {"exited_ns", orNull(lifetime.end)}});
    }
    return processes;
}

Json samplesJson(const Trace& trace, const Summary& summary) {
    // A table of raw samples may hold only stackshots; that is 0 samples, not none recorded.
    if (!trace.recordsSamples) {
        return {};
    }
    return {{"count", summary.samples.count},
            {"weight", summary.samples.weight},
            {"unit", nameOf(trace.weightUnit)},
            {"off_cpu_count", summary.waitingSamples.count},
            {"off_cpu_weight", summary.waitingSamples.weight}};
}

/// A thread that is on no core is on no kind of core, so a core kind leaves those states unknown.
Json statesJson(const std::optional<ThreadTimes>& times, const Selection& selection) {
    Json states;
    for (std::size_t i = 0; times && i < kThreadStateCount; ++i) {
        const auto state = static_cast<ThreadState>(i);
        if (state != ThreadState::Throttled || times->in(state) > 0ns) {
            states[keyOf(state)] = selection.narrowsCores() && !isOnCore(state)
                                       ? Json()
                                       : Json(times->in(state).count());
        }
    }
    return states;
}

Json preemptionsJson(const std::optional<PreemptionCounts>& counts) {
    if (!counts) {
        return {};
    }
    Json json{
        {"forced", counts->forced}, {"balanced", counts->balanced}, {"yielded", counts->yielded}};
    if (counts->unexplained > 0) {
        json["unknown"] = counts->unexplained;
    }
    return json;
}

Json toJson(const Trace& trace, const Selection& selection, const Summary& summary) {
    const auto sourceJson = [](LaneSource source) {
        return source == LaneSource::None ? Json() : Json(nameOf(source));
    };
    Json json = jsonAbout(trace, {{"device", orNull(trace.info.device)},
                                  {"os", orNull(trace.info.system)},
                                  {"template", orNull(trace.info.templateName)},
                                  {"duration_ns", orNull(trace.duration)},
                                  {"start_unix_ns", orNull(trace.info.start)},
                                  {"core_source", sourceJson(trace.coreLaneSource)},
                                  {"thread_source", sourceJson(trace.threadLaneSource)},
                                  {"cores", coresJson(trace, summary)},
                                  {"samples", samplesJson(trace, summary)},
                                  {"processes", processesJson(trace, summary)},
                                  {"thread_state_ns", statesJson(summary.threadTimes, selection)},
                                  {"preemptions", preemptionsJson(summary.preemptions)},
                                  {"tables", Json::array()},
                                  {"notes", Json::array()}});
    for (const TableInfo& table : trace.tables) {
        json["tables"].push_back(
            {{"name", table.name}, {"rows", table.rows}, {"used", table.used}});
    }
    for (const Note& note : trace.notes.all()) {
        json["notes"].push_back(
            {{"code", note.code},
             {"severity", note.severity == Severity::Warning ? "warning" : "info"},
             {"count", note.count},
             {"message", note.message}});
    }
    return json;
}

void printSection(std::string_view title, const std::vector<TableRow>& rows,
                  std::string_view alignments) {
    if (!rows.empty()) {
        std::cout << '\n' << title << '\n';
        printTable(rows, alignments);
    }
}

void printOverview(const Trace& trace, const Selection& selection, const Summary& summary) {
    const std::string recording = describeRecording(trace);
    std::cout << (trace.simulated ? "Simulated recording" : "Recording")
              << (recording.empty() ? "" : ": ") << recording << '\n';
    std::vector<TableRow> rows{
        {"Run", trace.runs.size() > 1
                    ? std::to_string(trace.run) + " of " + countOf(trace.runs.size(), "run")
                    : ""},
        {"Template", trace.info.templateName},
        {"Target", trace.info.target ? trace.catalog.labelOf(trace.info.target) : ""},
        {"Selected", selection.hasRange() ? formatRange(summary.range) : ""},
        {"Ran on", describeShares(summary.kindShares)},
        {"Preemptions", summary.preemptions ? describePreemptions(*summary.preemptions) : ""}};
    if (trace.recordsSamples) {
        rows.push_back(
            {trace.sampling.weightOfOne ? "Stacks" : "Samples", describeSamples(trace, summary)});
    }
    std::erase_if(rows, [](const TableRow& row) { return row[1].empty(); });
    printTable(rows, "<<");
}

std::string samplesText(const Trace& trace, const SampleTotals& samples) {
    return trace.recordsSamples && !trace.sampling.weightOfOne ? countOf(samples.count, "sample")
                                                               : "";
}

void printCores(const Trace& trace, const Summary& summary) {
    std::vector<TableRow> rows;
    for (const CoreSummary& core : summary.cores) {
        TableRow& row = rows.emplace_back(TableRow{trace.catalog.labelOf(core.core)});
        if (core.busy) {
            row.push_back(formatPercent(ratio(*core.busy, trace.scheduledTimeIn(summary.range))) +
                          " busy");
            row.push_back(formatDuration(*core.busy));
        }
        row.push_back(samplesText(trace, core.samples));
    }
    const char* title = trace.coreLanesOmitProcesses() ? "Cores (traced threads only)" : "Cores";
    printSection(trace.coreLaneSource == LaneSource::Samples ? "Cores (sampled)" : title, rows,
                 "<>>>");
}

std::string cpuText(const ProcessSummary& process) {
    if (!process.cpu) {
        return process.isTraced ? "" : "not traced";
    }
    return (process.cpuCertainty == Certainty::Inferred ? "≈ " : "") +
           formatDuration(*process.cpu) + " CPU";
}

void printProcesses(const Trace& trace, const Summary& summary, bool all) {
    constexpr std::size_t kBusiest = 10;
    const std::size_t shown =
        all ? summary.processes.size() : std::min(kBusiest, summary.processes.size());
    std::vector<TableRow> rows;
    for (const ProcessSummary& process : std::span(summary.processes).first(shown)) {
        // Often only the target is sampled, so "0 samples" would pass for "did not run".
        rows.push_back({trace.catalog.labelOf(process.process), cpuText(process),
                        process.threads > 0 ? countOf(process.threads, "thread") : "",
                        process.samples.count > 0 ? samplesText(trace, process.samples) : ""});
    }
    printSection("Processes", rows, "<>>>");
    if (shown < summary.processes.size()) {
        std::cout << "  and " << formatCount(summary.processes.size() - shown)
                  << " more; see --all\n";
    }
}

void printText(const Trace& trace, const Selection& selection, const Summary& summary, bool all) {
    printOverview(trace, selection, summary);
    printCores(trace, summary);
    printProcesses(trace, summary, all);

    std::vector<TableRow> states;
    for (std::size_t i = 0; summary.threadTimes && i < kThreadStateCount; ++i) {
        const auto state = static_cast<ThreadState>(i);
        if (const Nanos time = summary.threadTimes->in(state); time > 0ns) {
            states.push_back({std::string(nameOf(state)), formatDuration(time)});
        }
    }
    const Nanos unowned =
        std::accumulate(trace.timeWithoutThread.begin(), trace.timeWithoutThread.end(), 0ns);
    if (unowned > 0ns && selection == Selection()) {
        states.push_back({"Left out, as it names no thread", formatDuration(unowned)});
    }
    printSection("Thread time by state", states, "<>");

    std::vector<TableRow> tables;
    tables.reserve(trace.tables.size());
    for (const TableInfo& table : trace.tables) {
        tables.push_back({table.name, countOf(table.rows, "row"), table.used ? "" : "not used"});
    }
    printSection("Tables", tables, "<><");
}

} // namespace

Command addSummaryCommand(CLI::App& app) {
    struct Flags {
        InputFlags input;
        bool json = false;
        bool all = false;
    };
    const auto flags = std::make_shared<Flags>();
    CLI::App* command = app.add_subcommand("summary", "What was recorded");
    flags->input.addTo(*command);
    command->add_flag("--all", flags->all, "List every process, not only the busiest");
    command->add_flag("--json", flags->json, "Print JSON");

    return {command, [flags] {
                const auto [trace, selection] = flags->input.load();
                const Summary summary = summarize(*trace, selection);
                if (flags->json) {
                    print(toJson(*trace, selection, summary));
                } else {
                    printText(*trace, selection, summary, flags->all);
                }
                return ExitStatus::Done;
            }};
}

} // namespace corelane::cli
