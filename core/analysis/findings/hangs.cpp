#include "core/analysis/findings/detectors.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/thread_phases.h"
#include "core/analysis/thread_spans.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// Apple's own line between a delay and a hang.
constexpr Nanos kShortestHang = 250ms;

void describeHungThread(const Trace& trace, ThreadId thread, Finding& finding) {
    const PhaseTimes times = PhaseReader(trace).timesOf(thread, finding.range);
    const auto* const longest = std::ranges::max_element(times);
    if (const auto phase = static_cast<Phase>(longest - times.begin());
        *longest > 0ns && phase != Phase::Unknown) {
        finding.evidence.push_back(
            {fmt::format("{} was in the state {} for {} of it", trace.catalog.nameOf(thread),
                         nameOf(phase), formatPercent(ratio(*longest, finding.range.length()))),
             finding.range});
    }
    const Table hot = hotFunctions(trace, {.range = finding.range, .threads = {thread}}, {});
    if (!hot.rows.empty()) {
        finding.evidence.push_back(
            {"Its hottest function was " + formatCell(hot.rows.front().cells.back()),
             finding.range});
    }
}

} // namespace

void findHangs(Case& subject) {
    const Trace& trace = subject.trace;
    const auto add = [&](const Span& hang, std::size_t, std::size_t) {
        Finding& finding = subject.add(FindingKind::Hang, Certainty::Recorded, hang.range());
        finding.title = fmt::format("{} did not respond for {}", subject.name(),
                                    formatDuration(hang.range().length()));
        finding.cost = hang.range().length();
        finding.evidence = {
            {"Instruments recorded it as: " + std::string(trace.catalog.strings[hang.name]),
             hang.range()}};
        if (hang.thread) {
            describeHungThread(trace, hang.thread, finding);
        }
        finding.advice = {{"Move this work, or this wait, off the main thread. With the range and "
                           "the thread selected, the flame graph shows what it was."}};
        finding.standing =
            hang.range().length() >= kShortestHang ? Standing::Notable : Standing::Slight;
    };
    for (const SpanTrack& track : trace.tracks) {
        if (track.key.kind == SpanKind::Hang && track.key.process == subject.process) {
            forEachStartingIn(track, TimeRange::everything(), add);
        }
    }
}

} // namespace corelane
