// The findings of the templates for frames, launches and memory.

#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/detectors.h"
#include "core/analysis/overview/launch.h"
#include "core/analysis/overview/memory.h"
#include "core/analysis/threads/culprits.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

constexpr std::size_t kWorstShown = 3;

template <class T>
std::span<const T> firstFewOf(const std::vector<T>& items) {
    return std::span(items).first(std::min(items.size(), kWorstShown));
}

Evidence describePart(const LaunchPart& part) {
    const std::string split = describeSplit(part.split);
    return {fmt::format("{}{} took {}{}",
                        part.kind.empty() || part.kind == part.name ? "" : part.kind + ": ",
                        part.name, formatDuration(part.time), split.empty() ? "" : ": " + split),
            part.range};
}

} // namespace

void findHitches(Case& subject) {
    // Apple calls less than this good.
    constexpr double kNoticeableRatio = 5;
    constexpr Nanos kLongHitch = 100ms;
    const Trace& trace = subject.trace;
    const std::span<const Hitch> all = itemsOf(subject.survey.hitches, subject.process);
    if (all.empty()) {
        return;
    }
    std::vector<Hitch> hitches(all.begin(), all.end());
    const Nanos end =
        std::ranges::max(all, {}, [](const Hitch& hitch) { return hitch.range.end; }).range.end;
    std::ranges::stable_sort(hitches, std::greater<>(),
                             [](const Hitch& hitch) { return hitch.range.length(); });
    const double perSecond = hitchMillisecondsPerSecond(trace, all, TimeRange::everything());
    const Hitch& worst = hitches.front();

    Finding& finding =
        subject.add(FindingKind::Hitch, Certainty::Recorded, {all.front().range.start, end});
    finding.title =
        fmt::format("{} had {}, {} in all", subject.name(), countOf(all.size(), "hitch", "hitches"),
                    formatDuration(totalOf(all)));
    finding.effect =
        fmt::format("Frames were late for {:.1f} ms of each second that was recorded.", perSecond);
    finding.cost = totalOf(all);
    for (const Hitch& hitch : firstFewOf(hitches)) {
        const std::string doing = describeMainThreadIn(trace, hitch);
        finding.evidence.push_back(
            {fmt::format("A frame was {} late at {}{}{}", formatDuration(hitch.range.length()),
                         formatTime(hitch.range.start),
                         hitch.cause.empty() ? "" : " (" + hitch.cause + ")",
                         doing.empty() ? "" : ". " + doing),
             hitch.range});
    }
    finding.thread = mainThreadOf(trace, subject.process);
    finding.stack =
        finding.thread ? explainStretch(trace, finding.thread, worst.range).stack : StackId();
    finding.advice = {{finding.stack ? "Take this work out of the frame: do it ahead, on another "
                                       "thread, or in smaller steps."
                                     : "Open the time-profile table with this one, to see what the "
                                       "main thread did in each."}};
    finding.standing = perSecond >= kNoticeableRatio || worst.range.length() >= kLongHitch
                           ? Standing::Notable
                           : Standing::Slight;
}

void findSlowLaunch(Case& subject) {
    // Apple's goal for the first frame.
    constexpr Nanos kGoal = 400ms;
    std::optional<Launch> launch = launchOf(subject.trace, subject.process);
    if (!launch || !launch->drawsFrame || launch->range.length() <= kGoal) {
        return;
    }
    Finding& finding = subject.add(FindingKind::SlowLaunch, Certainty::Recorded, launch->range);
    finding.title = fmt::format("{} took {} to its first frame", subject.name(),
                                formatDuration(launch->range.length()));
    finding.effect = "Apple's goal is " + formatDuration(kGoal) + ".";
    finding.cost = launch->range.length() - kGoal;
    finding.thread = launch->thread;
    std::ranges::stable_sort(launch->phases, std::greater<>(), &LaunchPart::time);
    for (const std::vector<LaunchPart>* parts : {&launch->phases, &launch->libraries}) {
        std::ranges::transform(firstFewOf(*parts), std::back_inserter(finding.evidence),
                               describePart);
    }
    finding.alsoPossible = {
        "Instruments slows a launch, most of all the creation of the process. So does the "
        "first launch after a build, whose binaries the system must check."};
    finding.advice = usualAdviceFor(FindingKind::SlowLaunch);
}

void findMemoryGrowth(Case& subject) {
    const auto growth =
        steadyGrowthOf(footprintsOf(subject.trace, subject.process, TimeRange::everything()));
    if (!growth) {
        return;
    }
    const auto [from, to] = *growth;
    const TimeRange range{from.time, to.time};
    const double perMinute = static_cast<double>(to.bytes - from.bytes) *
                             ratio(1min, std::max<Nanos>(range.length(), 1s));
    Finding& finding = subject.add(FindingKind::MemoryGrowth, Certainty::Inferred, range);
    finding.title = fmt::format("{} grew steadily by {} in {}", subject.name(),
                                formatSize(to.bytes - from.bytes), formatDuration(range.length()));
    finding.effect = "That is " + formatSize(static_cast<std::uint64_t>(perMinute)) + " a minute.";
    finding.evidence = {{fmt::format("Its footprint rose from {} to {}, and never came back down",
                                     formatSize(from.bytes), formatSize(to.bytes)),
                         range}};
    finding.ruledOut = {"One large allocation: it rose in each fifth of the time"};
    finding.alsoPossible = {
        "A cache that has not yet reached its limit, or work that needs the memory."};
    finding.advice = {{"Record with the Allocations template, and export the details of its track "
                       "to see who holds the memory."}};
    finding.standing = Standing::Routine;
}

void findLeaks(Case& subject) {
    const std::vector<MemoryOwner> owners = subject.process == subject.survey.recorded
                                                ? leaksByOwner(subject.trace)
                                                : std::vector<MemoryOwner>();
    if (owners.empty()) {
        return;
    }
    const MemoryOwner all = sumOf(owners);
    Finding& finding = subject.add(FindingKind::Leak, Certainty::Recorded, {});
    finding.title = fmt::format("{} leaked {} in {}", subject.name(), formatSize(all.bytes),
                                countOf(all.count, "block"));
    for (const MemoryOwner& owner : firstFewOf(owners)) {
        finding.evidence.push_back({describeOwner(owner), {}});
    }
    const bool namesFunctions =
        std::ranges::any_of(owners, [](const MemoryOwner& o) { return !o.function.empty(); });
    finding.advice = {
        {namesFunctions
             ? "Look for a missing release, or a cycle of strong references, where these are made."
             : "Instruments has no stacks for blocks that were made before it attached. Launch the "
               "program under it."}};
}

} // namespace corelane
