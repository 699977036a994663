#include "core/analysis/diagnosis.h"

#include "core/analysis/app_nap.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

bool matters(const Trace& trace, const Selection& selection, const Finding& finding) {
    // Only a busy process gives the evidence for an inferred finding.
    const bool busy = finding.cost > 0ns || finding.evidence.size() > 1 ||
                      finding.certainty == Certainty::Inferred;
    return busy || selection.process || selection.thread || finding.process == trace.info.target;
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
        const std::string some = fmt::format(" It is recorded for {}, but unknown for {}.",
                                             countOf(recorded, "process", "processes"), unknown);
        diagnosis.notChecked.push_back(
            {"app-nap", "App Nap", why + (recorded > 0 ? some : ""), howToRecordNaps()});
    }
}

void listBlindSpots(const Trace& trace, Diagnosis& diagnosis) {
    if (trace.thermal.empty()) {
        diagnosis.notChecked.push_back(
            {"thermal",
             "heat",
             "The input has no thermal states, so heat cannot be ruled out.",
             {"Export the thermal table too, and open it with the others.",
              "xcrun xctrace export --input RECORDING.trace --output thermal.xml --xpath "
              "'/trace-toc/run[@number=\"" +
                  std::to_string(trace.run) +
                  "\"]/data/table[@schema=\"device-thermal-state-intervals\"]'"}});
    }
}

} // namespace

Diagnosis diagnose(const Trace& trace, const Selection& selection) {
    const SelectionFilter filter(trace, selection);
    Diagnosis diagnosis;
    for (const ProcessId process : trace.processes) {
        if (!filter.has(process)) {
            continue;
        }
        NapReport report = findNaps(trace, process);
        for (Finding& finding : report.findings) {
            if (finding.range.overlaps(selection.range)) {
                auto& list =
                    matters(trace, selection, finding) ? diagnosis.findings : diagnosis.minor;
                list.push_back(std::move(finding));
            }
        }
        std::ranges::move(report.doubts, std::back_inserter(diagnosis.notChecked));
    }
    const auto weight = [](const Finding& finding) {
        return std::pair(finding.cost.value_or(0ns), finding.range.length());
    };
    std::ranges::stable_sort(diagnosis.findings, std::greater<>(), weight);
    std::ranges::stable_sort(diagnosis.minor, std::greater<>(), weight);
    checkNapsCanShow(trace, filter, diagnosis);
    listBlindSpots(trace, diagnosis);
    return diagnosis;
}

std::string describeNoFindings(const Diagnosis& diagnosis) {
    if (!diagnosis.couldSeeNaps) {
        return "No App Nap was found, but this recording could not show one.";
    }
    if (std::ranges::find(diagnosis.notChecked, "app-nap", &NotChecked::kind) !=
        diagnosis.notChecked.end()) {
        return "No clear sign of App Nap.";
    }
    return diagnosis.minor.empty() ? "No sign of App Nap." : "No busy process was in App Nap.";
}

} // namespace corelane
