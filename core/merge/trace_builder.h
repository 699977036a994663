#pragma once

#include "core/base/progress.h"
#include "core/merge/traced_scope.h"
#include "core/model/facts.h"
#include "core/model/trace.h"

#include <deque>
#include <map>
#include <memory>
#include <set>

namespace corelane {

/// What importers fill in.
struct TraceBuilder {
    /// What a table of contents says of one run.
    struct Run {
        RecordingInfo info;
        std::vector<ProcessId> processes;
        /// Schema names, in the order that an exported node's xpath counts them.
        std::vector<std::string> tablesListed;
        TracedScope scope = TracedScope::Unknown;
        /// It was set to take samples, whether or not it has any.
        bool asksForSamples = false;
    };

    TableDemand demand = TableDemand::all();
    Catalog catalog;
    std::map<int, Run> runs;
    /// A deque, so that an importer may keep a reference to the table that it is filling.
    std::deque<Facts> tables;
    Notes notes;
    /// From files beside a capture: the user's names for events, and the speed of the clock.
    EventNames eventNames;
    std::optional<TickRate> tickRate;
    /// Those lines of `sysctl` that tell one machine from another.
    std::map<std::string, std::string> machineSettings;
    /// A bundle's symbol archives by UUID, when it lacks the form that says where their images lay.
    std::map<std::string, std::string> unplacedSymbols;
    bool simulated = false;
};

struct BuildOptions {
    /// Defaults to the last run with data.
    std::optional<int> run;
    /// One letter for each CPU number, for cores whose kind the recording does not give.
    std::string coreKinds;
    unsigned workers = 1;
    /// Moves the files of other tools later, against the recording or the main file.
    Nanos offset{};
};

std::string describeMissingRun(int wanted, const std::set<int>& runs);

/// Says that there are other runs, unless the user chose this one.
void noteOtherRuns(Trace& trace, bool wasAskedFor);

/// Takes each fact of one run from the best table that has it, and indexes the result.
/// Throws InputError when the run does not exist or the files contradict each other.
std::shared_ptr<const Trace> buildTrace(TraceBuilder builder, const BuildOptions& options,
                                        const Progress& progress);

} // namespace corelane
