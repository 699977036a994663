#include "core/analysis/findings/detectors.h"
#include "core/analysis/findings/evidence.h"
#include "core/analysis/threads/run_queue.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace corelane {
namespace {

/// macOS itself reports a process that keeps up more than 150 a second.
constexpr Series::Rise kSustainedWakeups{150, 2s, 500ms};
/// In cores. In a busier process it is the work that costs, not the waking.
constexpr double kMaxBusy = 1;
constexpr std::size_t kMaxThreadsShown = 3;

struct Source {
    ThreadId thread;
    CauseKind kind = CauseKind::Unknown;

    auto operator<=>(const Source&) const = default;
};

void forEachWakeup(const Case& subject, TimeRange range,
                   const std::function<void(const QueueStay&)>& visit) {
    for (const ThreadId thread : subject.trace.threadsOf[subject.process]) {
        forEachWakeup(subject.trace, thread, range, visit);
    }
}

std::string_view describe(CauseKind kind) {
    switch (kind) {
    case CauseKind::WokenByTimer:
        return " by timers";
    case CauseKind::WokenByInterrupt:
        return " by interrupts";
    case CauseKind::WokenByThread:
        return " by other threads";
    default:
        return "";
    }
}

void addWakeupEpisode(Case& subject, TimeRange range) {
    std::map<Source, std::uint64_t> counts;
    std::uint64_t all = 0;
    forEachWakeup(subject, range, [&](const QueueStay& stay) {
        ++counts[{stay.thread, stay.cause.kind}];
        ++all;
    });
    const auto rate = [range](std::uint64_t count) {
        return formatCount(static_cast<std::uint64_t>(
            std::llround(static_cast<double>(count) * ratio(1s, range.length()))));
    };
    const Catalog& catalog = subject.trace.catalog;
    std::vector<std::pair<Source, std::uint64_t>> sources(counts.begin(), counts.end());
    std::ranges::sort(sources, std::greater<>(), [&catalog](const auto& source) {
        return std::tuple(source.second, catalog[source.first.thread].tid, source.first.kind);
    });

    Finding& finding = subject.add(FindingKind::Wakeups, Certainty::Recorded, range);
    finding.title = fmt::format("{} woke {} times a second for {}", subject.name(), rate(all),
                                formatDuration(range.length()));
    const Nanos cpu = timesIn(subject.trace, subject.process, range).onCore();
    finding.cost = cpu;
    finding.effect =
        fmt::format("It ran for {} each time, on average. Waking a core that often costs energy.",
                    formatDuration(cpu / static_cast<std::int64_t>(all)));
    for (const auto& [source, count] :
         std::span(sources).first(std::min(sources.size(), kMaxThreadsShown))) {
        if (count >= all / 10) {
            finding.evidence.push_back(
                {fmt::format("{} was woken {} times a second{}", catalog.nameOf(source.thread),
                             rate(count), describe(source.kind)),
                 range});
        }
    }
    finding.ruledOut = {"Heavy work: it used " + formatPercent(ratio(cpu, range.length())) +
                        " of a core"};
    finding.advice = {{"Wait for events instead of polling, and give timers a tolerance so that "
                       "the system can group them.",
                       subject.survey.platform == Platform::Linux
                           ? ""
                           : "timer.tolerance = timer.timeInterval / 10"}};
    if (sources.front().first.kind != CauseKind::Unknown) {
        finding.advice.front().text += " The Wakeups table says who wakes whom.";
    }
    finding.standing = Standing::Routine;
}

} // namespace

void findWakeups(Case& subject) {
    const Trace& trace = subject.trace;
    if (!trace.hasThreadStates()) {
        return;
    }
    std::vector<Nanos> times;
    forEachWakeup(subject, trace.scheduled,
                  [&times](const QueueStay& stay) { times.push_back(stay.range.start); });
    if (static_cast<double>(times.size()) <
        kSustainedWakeups.threshold * ratio(kSustainedWakeups.shortest, 1s)) {
        return;
    }
    std::ranges::sort(times);
    for (const TimeRange range : Series::rateOf(times).rises(kSustainedWakeups)) {
        if (ratio(wantedTime(timesIn(trace, subject.process, range)), range.length()) < kMaxBusy) {
            addWakeupEpisode(subject, range);
        }
    }
}

} // namespace corelane
