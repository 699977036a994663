#include "core/analysis/findings/detectors.h"
#include "core/analysis/findings/evidence.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

constexpr std::string_view kHintFunction = "rbs_acquire_appnap_assertion";
constexpr Nanos kNearby = 1s;

/// Empty when no stack has the function.
IdVector<StackId, char> stacksWithHint(const Catalog& catalog) {
    const StackTable& stacks = catalog.stacks;
    std::vector<FunctionId> functions;
    for (const FunctionId function : IdRange<FunctionId>(stacks.functionCount())) {
        if (catalog.strings[stacks[function].name].ends_with(kHintFunction)) {
            functions.push_back(function);
        }
    }
    IdVector<StackId, char> marked(functions.empty() ? 0 : stacks.stackCount());
    for (const StackId stack : marked.ids()) {
        const auto [parent, frame] = stacks[stack];
        const bool has = (parent && marked[parent] != 0) ||
                         std::ranges::count(functions, stacks.functionOf(frame)) > 0;
        marked[stack] = has ? 1 : 0;
    }
    return marked;
}

} // namespace

std::map<ProcessId, std::set<Nanos>> findNapHints(const Trace& trace) {
    const IdVector<StackId, char> marked = stacksWithHint(trace.catalog);
    std::map<ProcessId, std::set<Nanos>> hints;
    if (marked.empty()) {
        return hints;
    }
    const auto check = [&](StackId stack, ThreadId thread, Nanos time) {
        if (stack && thread && marked[stack] != 0) {
            hints[trace.catalog[thread].process].insert(time);
        }
    };
    for (const Sample& sample : trace.samples) {
        check(sample.stack, sample.thread, sample.time);
    }
    for (const SpanTrack& track : trace.tracks) {
        for (const Span& span : track.lanes.front().intervals()) {
            check(span.stack, span.thread, span.start);
        }
    }
    return hints;
}

void addNapHints(Case& subject) {
    const auto hints = subject.survey.napHints.find(subject.process);
    if (hints == subject.survey.napHints.end()) {
        return;
    }
    const std::set<Nanos>& times = hints->second;
    const auto describe = [](Nanos time) {
        return fmt::format(
            "{} is in a stack at {}. An app calls it both as a nap begins and as it prevents one",
            kHintFunction, formatTime(time));
    };
    bool used = false;
    for (Finding& finding : subject.findings) {
        const auto near = times.lower_bound(finding.range.start - kNearby);
        const bool mayBeNap =
            finding.kind == FindingKind::AppNap || finding.kind == FindingKind::PriorityCapped ||
            (finding.kind == FindingKind::ECoreBound && !subject.trace.hasPriorities);
        if (mayBeNap && near != times.end() && *near < finding.range.end + kNearby) {
            finding.evidence.push_back({"A hint, not proof: " + describe(*near),
                                        {std::max(*near - 1ms, 0ns), *near + 1ms}});
            used = true;
        }
    }
    const Trace& trace = subject.trace;
    const Coverage coverage(trace, subject.process, TimeRange::everything());
    if (!used && coverage.of(Need::NapRecord).length == 0ns &&
        coverage.of(Need::Priorities).length < kShortestBefore + kShortestEpisode) {
        subject.doubt(FindingKind::AppNap, {*times.begin(), *times.rbegin() + 1ns},
                      "A hint in " + trace.catalog.labelOf(subject.process) +
                          ", not proof: " + describe(*times.begin()) + ".",
                      howToRecordScheduler(trace));
    }
}

} // namespace corelane
