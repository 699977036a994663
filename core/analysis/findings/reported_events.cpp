// The findings that a report or a snapshot of the system states by itself.

#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/detectors.h"
#include "core/analysis/stacks/own_code.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// The stacks of a report are of its event; with a thread, that one's.
void addHeaviestStack(const Case& subject, ThreadId thread, Finding& finding) {
    const Trace& trace = subject.trace;
    if (trace.sampling.hasTimes && !thread) {
        return;
    }
    StackTally stacks;
    for (const Sample& sample : trace.samples) {
        const ProcessId owner = sample.thread ? trace.catalog[sample.thread].process : ProcessId();
        if (thread ? sample.thread == thread : owner == subject.process) {
            stacks.add(sample.stack, sample.count());
        }
    }
    const auto [stack, weight] = stacks.blame(trace.catalog, subject.process);
    finding.stack = stack;
    if (stack) {
        finding.evidence.push_back(
            {fmt::format("{} of {}{} had the stack {}", formatCount(weight),
                         countOf(stacks.total(), "sample"),
                         thread ? " of " + trace.catalog.labelOf(thread) : "",
                         describeStack(trace.catalog, stack)),
             finding.range});
    }
}

void addSnapshot(Case& subject, FindingKind kind, const std::string& what, std::string evidence,
                 std::vector<Advice> advice) {
    const bool isRecorded = kind != FindingKind::PriorityCapped;
    Finding& finding =
        subject.add(kind, isRecorded ? Certainty::Recorded : Certainty::Inferred, {});
    finding.title = subject.name() + " " + what;
    finding.effect =
        "Its threads get cores last, and on Apple silicon only the efficiency cores. The "
        "input shows one moment, and not for how long this held.";
    finding.evidence = {{std::move(evidence), {}}};
    finding.advice = std::move(advice);
    finding.standing = Standing::Routine;
    if (!isRecorded) {
        finding.alsoPossible = {
            "App Nap, background policy and background QoS all look like this."};
    }
}

} // namespace

void findReportedEvents(Case& subject) {
    const Catalog& catalog = subject.trace.catalog;
    for (const RowRef& row : itemsOf(subject.survey.reportedEvents, subject.process)) {
        const auto* const words = std::ranges::find(
            kFindingWords, row.text(kReportedEvents["kind"], catalog), &FindingWords::name);
        if (words == kFindingWords.end()) {
            continue;
        }
        const auto kind = static_cast<FindingKind>(words - kFindingWords.begin());
        const bool isInferred = kind == FindingKind::PriorityInversion;
        Finding& finding = subject.add(kind, isInferred ? Certainty::Inferred : Certainty::Recorded,
                                       row.range().value_or(TimeRange()));
        finding.title = subject.name() + " " + row.text(kReportedEvents["what"], catalog);
        finding.evidence = {{row.text(kReportedEvents["detail"], catalog), finding.range}};
        finding.advice = usualAdviceFor(kind);
        finding.standing = isInferred ? Standing::Routine : Standing::Notable;
        if (kind != FindingKind::ThreadExplosion) {
            addHeaviestStack(subject, row.thread(), finding);
        }
    }
}

void findInProcessStates(Case& subject) {
    const Pid pid = subject.trace.catalog[subject.process].pid;
    for (const RowRef& row : itemsOf(subject.survey.processStates, subject.process)) {
        const std::optional<double> priority = row[kProcessStates["priority"]].number();
        if (row[kProcessStates["app-nap"]].number() == 1) {
            addSnapshot(subject, FindingKind::AppNap, "was in App Nap",
                        "The system showed it as suppressed", usualAdviceFor(FindingKind::AppNap));
        } else if (row[kProcessStates["background"]].number() == 1) {
            addSnapshot(subject, FindingKind::BackgroundPolicy, "was under background policy",
                        "The system showed Darwin background in effect",
                        adviceToLeaveBackground(pid));
        } else if (priority && *priority <= numberOf(kThrottledPriority)) {
            addSnapshot(
                subject, FindingKind::PriorityCapped, "was held at priority 4",
                "ps showed no thread of its " +
                    row.text(kProcessStates["threads"], subject.trace.catalog) +
                    " above priority 4",
                {Advice{"taskinfo says why.", fmt::format("sudo taskinfo {}", numberOf(pid))}});
        }
    }
}

} // namespace corelane
