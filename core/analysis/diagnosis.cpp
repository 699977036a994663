#include "core/analysis/diagnosis.h"

#include "core/analysis/findings/blind_spots.h"
#include "core/analysis/findings/detectors.h"
#include "core/analysis/findings/task_findings.h"
#include "core/analysis/linux_advice.h"
#include "core/base/text.h"
#include "core/record/commands.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// A process that wanted a core for less than this in all has no episode of lacking one.
constexpr Nanos kLeastWork = 100ms;

Case examine(const Trace& trace, ProcessId process, const CoreSpeeds& speeds) {
    Case subject{trace, process, speeds};
    if (trace.catalog[process].pid == kKernelPid) {
        return subject;
    }
    std::optional<Demand> demand;
    if (wantedTime(timesIn(trace, process, trace.scheduled)) >= kLeastWork) {
        demand.emplace(trace, process, speeds);
    }
    findProcessLimits(subject);
    if (demand) {
        findBackgroundQos(subject, *demand);
        findShortfalls(subject, *demand);
        findHeat(subject);
    }
    findLockWaits(subject);
    if (demand) {
        findStalls(subject, *demand);
    }
    findWakeups(subject);
    findHangs(subject);
    findInTaskReadings(subject);
    return subject;
}

/// The recorded process, or else the one that wanted the cores most.
ProcessId subjectOf(const Trace& trace) {
    ProcessId busiest;
    Nanos most = 0ns;
    for (const ProcessId process : trace.processes) {
        const Nanos wanted = wantedTime(timesIn(trace, process, trace.scheduled));
        if (wanted > most && trace.catalog[process].pid != kKernelPid) {
            busiest = process;
            most = wanted;
        }
    }
    return trace.info.target ? trace.info.target : busiest;
}

/// Of the selected processes, or else of the recorded one, or else of all.
void checkNapsCanShow(const Trace& trace, const SelectionFilter& filter, Diagnosis& diagnosis) {
    std::size_t recorded = 0;
    std::size_t unknown = 0;
    const ProcessId target = filter.has(ThreadId()) ? trace.info.target : ProcessId();
    for (const ProcessId process : trace.processes) {
        if (filter.has(process) && (!target || process == target) &&
            trace.catalog[process].pid != kKernelPid) {
            ++(recordsNaps(trace, process) ? recorded : unknown);
        }
    }
    const std::string why = whyPrioritiesHideNaps(trace);
    diagnosis.couldSeeNaps = why.empty() || (recorded > 0 && unknown == 0);
    if (!diagnosis.couldSeeNaps) {
        const std::string some = fmt::format(" App Nap is recorded for {}, but unknown for {}.",
                                             countOf(recorded, "process", "processes"), unknown);
        diagnosis.notChecked.push_back(
            {"app-nap", "App Nap", why + (recorded > 0 ? some : ""), howToRecordNaps()});
    }
}

void doubtSlowedTimers(const Trace& trace, const SelectionFilter& filter, Diagnosis& diagnosis) {
    std::vector<std::string> labels;
    for (const ProcessId process : processesWithSlowedTimers(trace, filter)) {
        if (!recordsNaps(trace, process)) {
            labels.push_back(trace.catalog.labelOf(process));
        }
    }
    if (!labels.empty()) {
        diagnosis.notChecked.push_back(
            {"app-nap",
             "App Nap",
             "A hint, not proof: powermetrics saw timers at tier 5, as App Nap sets them, in " +
                 join(labels, ", ") + ".",
             {"A spindump records App Nap for every process.", record::spindumpOfAllCommand()}});
    }
}

} // namespace

Diagnosis diagnose(const Trace& trace, const Selection& selection) {
    const SelectionFilter filter(trace, selection);
    const CoreSpeeds speeds(trace);
    const NapHints hints = findNapHints(trace);
    const ProcessId main = subjectOf(trace);
    Diagnosis diagnosis;
    for (const ProcessId process : trace.processes) {
        if (!filter.has(process)) {
            continue;
        }
        Case subject = examine(trace, process, speeds);
        if (const auto times = hints.find(process); times != hints.end()) {
            addNapHints(subject, times->second);
        }
        const bool asked =
            selection.process || !selection.threads.empty() || process == trace.info.target;
        Standing least = process == main ? Standing::Routine : Standing::Notable;
        least = asked ? Standing::Slight : least;
        std::ranges::stable_sort(subject.findings, {},
                                 [](const Finding& f) { return f.range.start; });
        for (Finding& finding : subject.findings) {
            if (finding.range.overlaps(selection.range)) {
                (finding.standing <= least ? diagnosis.findings : diagnosis.minor)
                    .push_back(std::move(finding));
            }
        }
        if (least != Standing::Notable) {
            std::ranges::move(subject.doubts, std::back_inserter(diagnosis.notChecked));
        }
    }
    const auto weight = [](const Finding& finding) {
        return std::pair(finding.cost.value_or(0ns), finding.range.length());
    };
    std::ranges::stable_sort(diagnosis.findings, std::greater<>(), weight);
    std::ranges::stable_sort(diagnosis.minor, std::greater<>(), weight);
    doubtSlowedTimers(trace, filter, diagnosis);
    diagnosis.hasTimes = trace.duration.has_value();
    diagnosis.systemHasNaps = !isOfLinux(trace);
    if (diagnosis.systemHasNaps) {
        checkNapsCanShow(trace, filter, diagnosis);
    }
    std::ranges::move(blindSpots(trace), std::back_inserter(diagnosis.notChecked));
    return diagnosis;
}

std::string describeNoFindings(const Diagnosis& diagnosis) {
    if (!diagnosis.hasTimes) {
        return "The input has no times, so it cannot show a slowdown.";
    }
    const std::string nothing =
        diagnosis.minor.empty() ? "No slowdown was found" : "No slowdown that matters was found";
    if (!diagnosis.systemHasNaps) {
        return nothing + ".";
    }
    if (!diagnosis.couldSeeNaps) {
        return nothing + ", but this recording could not show App Nap.";
    }
    if (std::ranges::count(diagnosis.notChecked, "app-nap", &NotChecked::kind) > 0) {
        return nothing + ", and no clear sign of App Nap.";
    }
    const bool anyNap =
        std::ranges::count(diagnosis.minor, FindingKind::AppNap, &Finding::kind) > 0;
    return nothing +
           (anyNap ? ": only idle processes were in App Nap." : ", and no sign of App Nap.");
}

} // namespace corelane
