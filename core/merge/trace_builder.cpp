#include "core/merge/trace_builder.h"

#include "core/base/text.h"
#include "core/merge/alignment.h"
#include "core/merge/consistency.h"
#include "core/merge/lane_builder.h"
#include "core/merge/reused_pids.h"
#include "core/merge/supplied_core_kinds.h"
#include "core/merge/switch_waits.h"
#include "core/merge/table_builder.h"
#include "core/merge/track_builder.h"
#include "core/merge/weight_checks.h"
#include "core/model/chips.h"
#include "core/model/system_name.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace corelane {
namespace {

using Tables = std::vector<Facts*>;

/// Other tools know nothing of an Apple recording's runs. Their clocks say which they belong to.
bool goesWithEveryRun(const Facts& table, const TraceBuilder& builder) {
    return table.isFromAnotherTool() &&
           !std::ranges::all_of(builder.tables, &Facts::isFromAnotherTool);
}

Tables tablesOfRun(Trace& trace, TraceBuilder& builder) {
    Tables tables;
    std::map<std::string, int> filesLeftOut;
    for (Facts& table : builder.tables) {
        if (table.run == trace.run || goesWithEveryRun(table, builder)) {
            tables.push_back(&table);
        } else if (!table.fromBundle) {
            filesLeftOut.try_emplace(table.file, table.run);
        }
    }
    for (const Facts* table : tables) {
        filesLeftOut.erase(table->file);
    }
    for (const auto& [file, run] : filesLeftOut) {
        trace.notes.info(
            "file-of-another-run",
            fmt::format("{} is taken for run {}, and adds nothing to this one.", file, run));
    }
    return tables;
}

void chooseRun(Trace& trace, const TraceBuilder& builder, std::optional<int> wanted) {
    std::set<int> runs;
    std::optional<int> lastWithData;
    for (const auto& entry : builder.runs) {
        runs.insert(entry.first);
    }
    for (const Facts& table : builder.tables) {
        if (goesWithEveryRun(table, builder)) {
            continue;
        }
        runs.insert(table.run);
        if (table.rows > 0) {
            lastWithData = std::max(table.run, lastWithData.value_or(table.run));
        }
    }
    if (runs.empty()) {
        runs.insert(1);
    }
    if (wanted && !runs.contains(*wanted)) {
        throw InputError(describeMissingRun(*wanted, runs));
    }
    trace.runs.assign(runs.begin(), runs.end());
    trace.run = wanted.value_or(lastWithData.value_or(trace.runs.back()));
    noteOtherRuns(trace, wanted.has_value());
}

/// Nodes of one file may hold the same samples under different filters.
void dropRepeatedSamples(Trace& trace) {
    Column<Sample>& samples = trace.samples;
    samples.sort([](const Sample& a, const Sample& b) {
        return std::tie(a.time, a.thread) < std::tie(b.time, b.thread);
    });
    const auto end =
        std::unique(samples.begin(), samples.end(), [](const Sample& a, const Sample& b) {
            return a.time == b.time && a.thread == b.thread;
        });
    trace.notes.info("repeated-sample", "A sample that two tables both hold counts once.",
                     samples.size() - end.index());
    samples.truncate(end.index());
}

void takeSamples(Trace& trace, const Tables& tables) {
    const Facts* best = nullptr;
    for (const Facts* table : tables) {
        trace.recordsSamples = trace.recordsSamples || table->sampleSource != SampleSource::None;
        if (!table->samples.empty() &&
            (best == nullptr || table->sampleSource < best->sampleSource)) {
            best = table;
        }
    }
    if (best == nullptr) {
        return;
    }
    trace.weightUnit = best->weightUnit;
    trace.sampling = best->sampling;
    trace.notes.info(
        "untimed-samples",
        fmt::format("The stacks of {} have no times, so a time range cannot narrow them.",
                    best->file),
        !trace.sampling.hasTimes && std::ranges::any_of(tables, &Facts::hasTimes) ? 1 : 0);
    // Nothing says that two files of another tool count the same thing.
    const bool standsAlone = best->sampleSource >= SampleSource::TimedTool;
    int parts = 0;
    for (Facts* table : tables) {
        const bool isAlike =
            table->sampleSource == best->sampleSource && table->weightUnit == best->weightUnit;
        if (standsAlone ? table == best : isAlike) {
            trace.samples.absorb(std::move(table->samples));
            ++parts;
        } else if (!table->samples.empty() && table->sampleSource >= SampleSource::TimedTool) {
            trace.notes.warn("superseded-file",
                             fmt::format("Stacks come from {}. Open {} by itself to see its own.",
                                         best->file, table->file));
        } else if (!table->samples.empty()) {
            trace.notes.info("superseded-table",
                             fmt::format("Samples come from {}; those of {} are not added to them.",
                                         best->table, table->table));
        }
    }
    if (parts > 1) {
        dropRepeatedSamples(trace);
    }
    trace.samples.sort([](const Sample& a, const Sample& b) { return a.time < b.time; });
}

void takeKernelFacts(Trace& trace, const Tables& tables) {
    const auto append = [](auto& all, const auto& more) {
        all.insert(all.end(), more.begin(), more.end());
    };
    trace.policies.resize(trace.catalog.processes().size());
    for (Facts* table : tables) {
        append(trace.coreMasks, table->coreMasks);
        append(trace.images, table->images);
        for (const PolicySpan& span : table->policies) {
            trace.policies[span.process].push_back(span);
        }
        trace.events.absorb(std::move(table->raw.events));
        trace.eventNames.merge(table->raw.names);
    }
}

std::string likelyCoreKinds(Trace& trace) {
    if (!trace.catalog.coresAreAlike || trace.info.likelyCoreKinds.empty()) {
        return trace.info.likelyCoreKinds;
    }
    trace.notes.warn("another-machine", "The recording is of an Intel Mac, so the kinds of core in "
                                        "the description of the machine are not used.");
    return {};
}

void listCores(Trace& trace, std::size_t declared) {
    std::vector<bool> sampled(trace.catalog.cores().size());
    for (const Sample& sample : trace.samples) {
        if (sample.core) {
            sampled[sample.core.index()] = true;
        }
    }
    for (const CoreId core : trace.catalog.cores().ids()) {
        const bool ran = sampled[core.index()] || !trace.coreLanes[core].empty();
        if (ran || trace.catalog[core].kind.known() || core.index() < declared) {
            trace.cores.push_back(core);
        }
    }
}

void listProcesses(Trace& trace, const Tables& tables, const std::vector<ProcessId>& declared) {
    const Catalog& catalog = trace.catalog;
    std::set<ThreadId> threads;
    for (const Facts* table : tables) {
        if (table->used && !table->isMerged) {
            threads.insert(table->threadsNamed.begin(), table->threadsNamed.end());
        }
    }
    for (const ThreadId thread : catalog.threads().ids()) {
        if (!trace.threadLanes[thread].empty()) {
            threads.insert(thread);
        }
    }

    trace.threadsOf.resize(catalog.processes().size());
    for (const ThreadId thread : threads) {
        if (const ProcessId process = catalog[thread].process) {
            trace.threadsOf[process].push_back(thread);
        }
    }
    std::set<ProcessId> listed(declared.begin(), declared.end());
    for (const SpanTrack& track : trace.tracks) {
        listed.insert(track.key.process);
    }
    for (const ImageLoad& image : trace.images) {
        listed.insert(image.process);
    }
    listed.merge(processesInTables(trace));
    for (const ProcessId process : catalog.processes().ids()) {
        std::vector<ThreadId>& own = trace.threadsOf[process];
        std::ranges::sort(own, {}, [&catalog](ThreadId id) {
            return std::pair(!catalog[id].isMain, catalog[id].tid);
        });
        if (!own.empty() || listed.contains(process)) {
            trace.processes.push_back(process);
        }
    }
    std::ranges::stable_sort(trace.processes, {},
                             [&catalog](ProcessId id) { return catalog[id].pid; });
}

void measureDuration(Trace& trace, const Tables& tables) {
    trace.duration = trace.info.duration;
    for (const Facts* table : tables) {
        if (table->hasTimes()) {
            trace.duration = std::max(trace.duration.value_or(0ns), table->lastEnd);
        }
    }
}

void noteIfNothingToShow(Trace& trace, const Tables& tables, const TraceBuilder::Run& run) {
    if (trace.threadLaneSource != LaneSource::None || !trace.samples.empty() ||
        trace.isFromOtherTools) {
        return;
    }
    if (run.asksForSamples) {
        trace.notes.info(kNothingToShowNote, "This run was set to take samples, but has none. "
                                             "Its target did not run, or could not be sampled.");
        return;
    }
    const auto hasRows = [](const auto& entry) {
        return entry.second.size() > 0 && !isReadOnDemand(entry.first) &&
               entry.first != kThermalStateTable;
    };
    if (std::ranges::any_of(trace.data, hasRows)) {
        return;
    }
    const bool fromBundle = std::ranges::any_of(tables, &Facts::fromBundle);
    if (!fromBundle && !trace.events.empty()) {
        trace.notes.info(kNothingToShowNote, "The events include no context switches or samples. "
                                             "Add S0x0140 to the capture's filter for lanes.");
        return;
    }
    trace.notes.info(kNothingToShowNote,
                     std::string("The input has no samples, thread states or core activity. ") +
                         (fromBundle ? "The System Trace and Time Profiler templates record them."
                                     : "Export the thread-state, cpu-state or time-profile table, "
                                       "and open the files together."));
}

} // namespace

std::string describeMissingRun(int wanted, const std::set<int>& runs) {
    return fmt::format("There is no run {}. The input has: {}.", wanted, fmt::join(runs, ", "));
}

void noteOtherRuns(Trace& trace, bool wasAskedFor) {
    trace.notes.remove("other-runs");
    if (!wasAskedFor && trace.runs.size() > 1) {
        trace.notes.info("other-runs", fmt::format("This is run {}. The input has runs {}; choose "
                                                   "another with --run, or in the window.",
                                                   trace.run, fmt::join(trace.runs, ", ")));
    }
}

std::shared_ptr<const Trace> buildTrace(TraceBuilder builder, const BuildOptions& options,
                                        const Progress& progress) {
    auto trace = std::make_shared<Trace>();
    trace->catalog = std::move(builder.catalog);
    trace->notes = std::move(builder.notes);
    trace->simulated = builder.simulated;
    chooseRun(*trace, builder, options.run);
    const TraceBuilder::Run& run = builder.runs[trace->run];
    trace->info = run.info;

    Tables tables = tablesOfRun(*trace, builder);
    listTables(*trace, tables);
    dropRepeatedTables(tables, trace->notes);
    alignClocks(*trace, tables, options.offset);
    checkOneRecording(tables, trace->catalog, run.info.coreCount);
    for (const Facts* table : tables) {
        trace->notes.absorb(table->notes);
    }
    if (trace->catalog.refusedCore && !trace->notes.has("impossible-cpu")) {
        trace->notes.warn(
            "impossible-cpu",
            fmt::format("A CPU number above {} is taken for unknown.", Catalog::kMaxCores - 1));
    }
    namePlatform(*trace);
    if (!run.tablesListed.empty()) {
        trace->tables.push_back({"trace-toc", run.tablesListed.size(), true});
    }

    const std::string coreKinds =
        options.coreKinds.empty() ? likelyCoreKinds(*trace) : options.coreKinds;
    std::size_t coreCount = std::max(supplyCoreKinds(*trace, coreKinds), run.info.coreCount);
    for (const Facts* table : tables) {
        coreCount = std::max(coreCount, table->coresSeen);
    }
    if (coreCount > 0) {
        trace->catalog.internCore(coreCount - 1);
    }
    takeLifetimes(*trace, tables);
    takeKernelFacts(*trace, tables);
    trace->isFromOtherTools =
        !tables.empty() && std::ranges::all_of(tables, &Facts::isFromAnotherTool);
    takeSamples(*trace, tables);
    takeTableRows(*trace, tables);
    measureDuration(*trace, tables);
    buildLanes(*trace, tables, run.scope, options.workers, progress);
    buildTracks(*trace, tables, options.workers);
    if (std::ranges::any_of(tables, &Facts::hasSwitchSamples)) {
        weighUnsampledWaits(*trace);
    }
    listCores(*trace, coreCount);
    if (coreKinds.empty() && lacksCoreKinds(*trace)) {
        noteUnknownCoreKinds(*trace);
    }
    listProcesses(*trace, tables, run.processes);
    checkSampleWeights(*trace);
    noteIfNothingToShow(*trace, tables, run);
    return trace;
}

} // namespace corelane
