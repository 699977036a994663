#include "core/analysis/diagnosis.h"

#include "core/analysis/app_nap.h"
#include "core/analysis/nap_signature.h"

namespace corelane {
namespace {

bool recordsNaps(const Trace& trace, ProcessId process) {
    return std::ranges::any_of(trace.activity[process], [](const ActivityReading& reading) {
        return reading.napping.has_value();
    });
}

bool matters(const Trace& trace, const Selection& selection, const Finding& finding) {
    // Only a busy process gives the evidence for an inferred finding.
    const bool busy = finding.cost > 0ns || finding.evidence.size() > 1 ||
                      finding.certainty == Certainty::Inferred;
    return busy || selection.process || selection.thread || finding.process == trace.info.target;
}

/// Why the priorities cannot be trusted to show a nap. Empty when they can.
std::string whyNapsAreHidden(const Trace& trace) {
    if (!trace.hasPriorities) {
        return "App Nap shows only in thread priorities or Activity Monitor's record, and the "
               "input has neither.";
    }
    if (trace.lanesAreCutOff) {
        return "The scheduler's table is cut off, so a nap may be missing from it.";
    }
    if (trace.scheduled.length() < kShortestBefore + kShortestEpisode) {
        return "The scheduler's tables cover only " + formatDuration(trace.scheduled.length()) +
               ", which is too short to infer a nap from.";
    }
    return {};
}

void listBlindSpots(const Trace& trace, Diagnosis& diagnosis) {
    if (!diagnosis.couldSeeNaps) {
        diagnosis.notChecked.push_back(
            {"app-nap", "App Nap", whyNapsAreHidden(trace), howToRecordNaps()});
    }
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
    diagnosis.couldSeeNaps = whyNapsAreHidden(trace).empty();
    for (const ProcessId process : trace.processes) {
        if (!filter.has(process)) {
            continue;
        }
        diagnosis.couldSeeNaps = diagnosis.couldSeeNaps || recordsNaps(trace, process);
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
