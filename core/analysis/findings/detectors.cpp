#include "core/analysis/findings/detectors.h"

#include "core/analysis/threads/culprits.h"

namespace corelane {

void Case::doubt(FindingKind kind, TimeRange range, std::string reason, Advice howToRecord) {
    const auto same = std::ranges::find(doubts, kind, [](const Doubt& d) { return d.gap.kind; });
    if (same == doubts.end()) {
        doubts.push_back({process, range, {kind, std::move(reason), std::move(howToRecord)}});
    } else {
        same->range = {std::min(same->range.start, range.start),
                       std::max(same->range.end, range.end)};
    }
}

void addExplanation(const Trace& trace, ThreadId thread, Finding& finding) {
    const Explanation explanation = explainStretch(trace, thread, finding.range);
    for (const Explanation::Sentence& sentence : explanation.sentences) {
        finding.evidence.push_back({sentence.text, sentence.range});
    }
    finding.thread = thread;
    finding.stack = explanation.stack ? explanation.stack : finding.stack;
}

TimeRange Case::justBefore(TimeRange range) const {
    TimeRange before{std::max(range.start - 1s, 0ns), range.start};
    const auto startAfter = [&before](TimeRange earlier) {
        before.start = earlier.overlaps(before) ? std::min(earlier.end, before.end) : before.start;
    };
    for (const Finding& finding : findings) {
        startAfter(finding.range);
    }
    std::ranges::for_each(setAside, startAfter);
    return before;
}

void Case::clearExplained(Series& series) const {
    // Threads show a change of priority only at their next switch, and move a little after it.
    constexpr Nanos kMargin = 10ms;
    std::vector<TimeRange> explained = setAside;
    std::ranges::transform(findings, std::back_inserter(explained), &Finding::range);
    for (TimeRange& range : explained) {
        range = {range.start - kMargin, range.end + kMargin};
    }
    series.clear(std::move(explained));
}

} // namespace corelane
