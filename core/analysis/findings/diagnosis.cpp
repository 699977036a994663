#include "core/analysis/findings/diagnosis.h"

#include "core/analysis/findings/detectors.h"
#include "core/base/text.h"
#include "core/base/workers.h"

namespace corelane {
namespace {

/// A process that wanted a core for less than this in all has no episode of lacking one.
constexpr Nanos kMinWork = 100ms;

void examine(Case& subject, const Progress* progress) {
    const auto detect = [&](auto detector, const auto&... inputs) {
        if (progress != nullptr) {
            progress->throwIfCancelled();
        }
        detector(subject, inputs...);
    };
    const auto detectInRecords = [&] {
        detect(findReportedEvents);
        detect(findHitches);
        detect(findLeaks);
    };
    if (!subject.process) {
        detectInRecords();
        return;
    }
    std::optional<Demand> demand;
    if (wantedTime(subject.survey.timesOf[subject.process]) >= kMinWork) {
        demand.emplace(subject.trace, subject.process, subject.survey.speeds);
    }
    detect(findProcessLimits);
    if (demand) {
        detect(findBackgroundQos, *demand);
        detect(findShortfalls, *demand);
        detect(findHeat);
    }
    detect(findLockWaits);
    if (demand) {
        detect(findStalls, *demand);
    }
    detect(findWakeups);
    detect(findHangs);
    detect(findInversions);
    detectInRecords();
    detect(findThreadExplosion);
    detect(findSlowLaunch);
    detect(findMemoryGrowth);
    detect(findInProcessStates);
    detect(findInTaskReadings);
    detect(addNapHints);
    std::ranges::stable_sort(subject.findings, {}, [](const Finding& f) { return f.range.start; });
}

/// The one that wanted the cores most. None without lanes.
ProcessId busiestProcess(const Trace& trace, const Survey& survey) {
    ProcessId busiest;
    Nanos most = 0ns;
    for (const ProcessId process : trace.processes) {
        const Nanos wanted = wantedTime(survey.timesOf[process]);
        if (wanted > most && trace.catalog[process].pid != kKernelPid) {
            busiest = process;
            most = wanted;
        }
    }
    return busiest;
}

std::vector<Case> examineAll(const Trace& trace, const Survey& survey, const Selection& selection,
                             const Progress* progress) {
    const SelectionFilter filter(trace, selection);
    std::vector<Case> cases;
    for (const ProcessId process : trace.processes) {
        if (filter.has(process) && trace.catalog[process].pid != kKernelPid) {
            cases.push_back({trace, survey, process});
        }
    }
    if (filter.has(ProcessId())) {
        cases.push_back({trace, survey, ProcessId()}); // For what names no process.
    }
    // Fewer take less time than starting a thread does.
    constexpr std::size_t kCasesPerWorker = 64;
    const auto workers =
        std::min<std::size_t>(defaultWorkerCount(), cases.size() / kCasesPerWorker + 1);
    parallelFor(cases.size(), static_cast<unsigned>(workers),
                [&](std::size_t i) { examine(cases[i], progress); });
    return cases;
}

void sortByCost(std::vector<Finding>& findings) {
    std::ranges::stable_sort(findings, std::greater<>(), [](const Finding& finding) {
        return std::pair(finding.cost.value_or(0ns), finding.range.length());
    });
}

} // namespace

std::string describeScope(const Trace& trace, const Finding& finding) {
    return joinWithDots({std::string(nameOf(finding.certainty)),
                         finding.process
                             ? "pid " + std::to_string(numberOf(trace.catalog[finding.process].pid))
                             : "",
                         finding.range.empty() ? "" : formatRange(finding.range)});
}

std::vector<std::vector<const Finding*>> groupedAlike(std::span<const Finding> findings) {
    std::map<std::tuple<FindingKind, Certainty, std::string>, std::size_t> places;
    std::vector<std::vector<const Finding*>> groups;
    for (const Finding& finding : findings) {
        const std::string remedy = finding.advice.empty() ? "" : finding.advice.front().text;
        const auto [place, isNew] =
            places.try_emplace({finding.kind, finding.certainty, remedy}, groups.size());
        (isNew ? groups.emplace_back() : groups[place->second]).push_back(&finding);
    }
    return groups;
}

Diagnosis diagnose(const Trace& trace, const Selection& selection,
                   const DiagnosisOptions& options) {
    const Survey survey(trace);
    const ProcessId recorded = survey.recorded;
    const ProcessId main = recorded ? recorded : busiestProcess(trace, survey);
    const ProcessId asked = selection.threads.empty()
                                ? selection.process
                                : trace.catalog[*selection.threads.begin()].process;
    // Whoever told perf to follow one program cares about each of its processes.
    const bool followsOneProgram =
        trace.threadLaneSource == LaneSource::PerfEvents && !trace.hasBusyTimes();
    Diagnosis diagnosis;
    for (Case& subject : examineAll(trace, survey, selection, options.progress)) {
        Standing least =
            subject.process == main || followsOneProgram ? Standing::Routine : Standing::Notable;
        least = asked || subject.process == recorded ? Standing::Slight : least;
        for (Finding& finding : subject.findings) {
            if (finding.isIn(selection.range)) {
                (finding.standing <= least ? diagnosis.findings : diagnosis.minor)
                    .push_back(std::move(finding));
            }
        }
        std::ranges::move(subject.doubts, std::back_inserter(diagnosis.doubts));
    }
    sortByCost(diagnosis.findings);
    sortByCost(diagnosis.minor);
    if (options.listsMinor) {
        std::ranges::move(std::exchange(diagnosis.minor, {}),
                          std::back_inserter(diagnosis.findings));
    }
    diagnosis.verdict = verdictOn(trace, diagnosis, asked ? asked : main, selection.range);
    return diagnosis;
}

} // namespace corelane
