#pragma once

#include "core/analysis/findings/demand.h"
#include "core/analysis/findings/finding.h"
#include "core/analysis/findings/survey.h"

/// docs/findings.md states the rule and the limits of each.
namespace corelane {

/// One process, and what has been found of it so far. A later detector leaves alone the time that
/// an earlier one has explained.
struct Case {
    const Trace& trace;
    const Survey& survey;
    ProcessId process;
    std::vector<Finding> findings{};
    std::vector<Doubt> doubts{};
    /// Stretches at low priority that are in no finding: a daemon's, or in doubt.
    std::vector<TimeRange> setAside{};

    std::string name() const { return process ? trace.catalog.nameOf(process) : "The program"; }

    Finding& add(FindingKind kind, Certainty certainty, TimeRange range) {
        return findings.emplace_back(Finding{kind, certainty, process, range});
    }

    /// Keeps the verdict from calling that kind absent. Only the first doubt of each kind counts.
    void doubt(FindingKind kind, TimeRange range, std::string reason, Advice howToRecord);

    /// For comparison: up to a second before the range, since the last episode of any kind.
    TimeRange justBefore(TimeRange range) const;

    /// Sets the series to 0 wherever a cause is known already, or was set aside.
    void clearExplained(Series& series) const;
};

/// App Nap, recorded or inferred, and the other limits on a whole process that look like it.
void findProcessLimits(Case& subject);

/// Busy workers at priority 4 in a process that is not held there.
void findBackgroundQos(Case& subject, const Demand& demand);

/// Threads that wanted cores, or fast cores, and did not get them: heat, other processes, or
/// nothing that the recording shows.
void findShortfalls(Case& subject, const Demand& demand);

void findLockWaits(Case& subject);

/// Busy threads that stopped for a while and then went on, unless they had run out of work.
void findStalls(Case& subject, const Demand& demand);

/// A busy process on a machine that was recorded as hot.
void findHeat(Case& subject);

void findWakeups(Case& subject);
/// Recorded ones, long turns of the main run loop, and a main thread that `sample` saw stuck.
void findHangs(Case& subject);
void findInversions(Case& subject);
void findThreadExplosion(Case& subject);

void findSlowLaunch(Case& subject);
void findMemoryGrowth(Case& subject);
/// App Nap and limits on priority, as taskinfo or ps showed them at one moment.
void findInProcessStates(Case& subject);

// These three also take the case of no process.

/// What a report of the system states.
void findReportedEvents(Case& subject);
void findHitches(Case& subject);
void findLeaks(Case& subject);

/// Adds what held the thread up in the finding's range, and the stack to blame.
void addExplanation(const Trace& trace, ThreadId thread, Finding& finding);

/// Wakeups, heat and hints of App Nap, from what powermetrics says of the process. It leaves alone
/// what the scheduler's record has shown already, so it runs after the other detectors.
void findInTaskReadings(Case& subject);

std::map<ProcessId, std::set<Nanos>> findNapHints(const Trace& trace);
void addNapHints(Case& subject);

} // namespace corelane
