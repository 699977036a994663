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

void listBlindSpots(const Trace& trace, Diagnosis& diagnosis) {
    if (!diagnosis.couldSeeNaps) {
        diagnosis.notChecked.push_back(
            {"app-nap", "App Nap",
             "App Nap shows only in thread priorities or Activity Monitor's record, and the input "
             "has neither.",
             howToRecordNaps()});
    }
    if (trace.hasScheduling() && trace.duration < kShortestBefore + kShortestEpisode) {
        diagnosis.notChecked.push_back({"app-nap", "App Nap",
                                        "The recording lasts only " +
                                            formatDuration(trace.duration.value_or(0ns)) +
                                            ", which is too short to infer a nap from.",
                                        howToRecordNaps()});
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
    diagnosis.couldSeeNaps = trace.hasScheduling();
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
        return "This recording cannot show App Nap.";
    }
    return diagnosis.minor.empty() ? "No sign of App Nap." : "No busy process was in App Nap.";
}

} // namespace corelane
