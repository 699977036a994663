#pragma once

#include "core/analysis/overview/overview.h"
#include "core/analysis/overview/summary.h"

/// The authors of an overview's statements. Each says nothing where it has no data.
namespace corelane {

struct OverviewDraft {
    const Trace& trace;
    /// As it was asked for.
    Selection asked;
    /// The same, narrowed to one process where the recording has any.
    Selection subject;
    Summary summary;
    std::vector<Statement> statements{};

    /// The subject's name, or "The program".
    std::string name() const;
    /// Its place is the subject in that range, or in all that is selected.
    Statement& add(Topic topic, std::string text, TimeRange range = {});
};

void stateWhoRan(OverviewDraft& draft);
void stateHotCode(OverviewDraft& draft);
void stateCoreKinds(OverviewDraft& draft);
void stateWaits(OverviewDraft& draft);
void stateCalls(OverviewDraft& draft);
void stateFaults(OverviewDraft& draft);

void stateLaunch(OverviewDraft& draft);
void stateFrames(OverviewDraft& draft);
void stateIntervals(OverviewDraft& draft);
void stateMemory(OverviewDraft& draft);
void stateEnergy(OverviewDraft& draft);
void stateCounters(OverviewDraft& draft);
void stateLog(OverviewDraft& draft);
void stateOtherTables(OverviewDraft& draft);
/// For an input of which nothing else was said.
void stateContents(OverviewDraft& draft);

} // namespace corelane
