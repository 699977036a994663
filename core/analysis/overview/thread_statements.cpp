// Where threads ran, and what they waited for.

#include "core/analysis/overview/statements.h"
#include "core/analysis/stacks/own_code.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/analysis/threads/critical_path.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

constexpr std::size_t kSlices = 200;

/// Running time on the slowest kind of core, and on any known kind.
struct KindTimes {
    double slow = 0;
    double all = 0;

    double share() const { return all > 0 ? slow / all : 0; }
    KindTimes operator-(KindTimes other) const { return {slow - other.slow, all - other.all}; }
};

Nanos edgeOf(TimeRange range, std::size_t slice) {
    return range.start + scaled(range.length(), static_cast<double>(slice) / kSlices);
}

/// From the start of the range up to each edge of its slices.
std::vector<KindTimes> kindTimesUpTo(const Trace& trace, const Selection& subject, TimeRange range,
                                     CoreTier slowest) {
    std::vector<KindTimes> sums(kSlices + 1);
    const SelectionFilter filter(trace, subject);
    const auto add = [&](std::size_t slice, CoreTier tier, double weight) {
        sums[slice + 1].slow += tier == slowest ? weight : 0;
        sums[slice + 1].all += tier == CoreTier::Unknown ? 0 : weight;
    };
    if (!trace.hasScheduling()) {
        filter.forEachSample([&](const Sample& sample) {
            if (sample.onCpu && sample.core) {
                const auto slice = static_cast<std::size_t>(
                    std::max(ratio(sample.time - range.start, range.length()), 0.0) * kSlices);
                add(std::min(slice, kSlices - 1), trace.catalog[sample.core].kind.tier(),
                    static_cast<double>(sample.weight));
            }
        });
    }
    for (const ThreadId thread : trace.threadsOf[subject.process]) {
        const ThreadLane& lane = trace.threadLanes[thread];
        for (std::size_t slice = 0;
             trace.hasScheduling() && filter.has(thread) && !lane.empty() && slice < kSlices;
             ++slice) {
            const ThreadTimes times(lane.shares({edgeOf(range, slice), edgeOf(range, slice + 1)}));
            for (std::size_t tier = 0; tier < kCoreTierCount; ++tier) {
                add(slice, static_cast<CoreTier>(tier),
                    static_cast<double>(times.runningOn(static_cast<CoreTier>(tier)).count()));
            }
        }
    }
    for (std::size_t i = 1; i < sums.size(); ++i) {
        sums[i] = {sums[i - 1].slow + sums[i].slow, sums[i - 1].all + sums[i].all};
    }
    return sums;
}

/// The slices, from the first up to the second, that differ most from the rest. None when the
/// difference is small, or either side has little of the work.
std::optional<std::pair<std::size_t, std::size_t>> oddStretch(const std::vector<KindTimes>& sums,
                                                              double minPart) {
    constexpr double kMinDifference = 0.15;
    std::optional<std::pair<std::size_t, std::size_t>> best;
    double bestScore = 0;
    for (std::size_t first = 0; first < kSlices; ++first) {
        for (std::size_t end = first + 1; end <= kSlices; ++end) {
            const KindTimes inside = sums[end] - sums[first];
            const KindTimes outside = sums.back() - inside;
            const double difference = inside.share() - outside.share();
            const double score = difference * difference * inside.all * outside.all;
            if (std::abs(difference) >= kMinDifference && score > bestScore &&
                std::min(inside.all, outside.all) >= minPart * sums.back().all) {
                bestScore = score;
                best = {first, end};
            }
        }
    }
    return best;
}

struct LongestWait {
    ThreadId thread;
    TimeRange range{};
    Wait wait{};
};

/// Waits for work, and sleeps, hold nothing up.
bool holdsUp(const Wait& wait) {
    return wait.phase == Phase::Disk || wait.phase == Phase::Network ||
           wait.phase == Phase::Swapping ||
           (wait.phase == Phase::Lock && !wait.isGuess && !wait.isIpc);
}

void stateLaneWaits(OverviewDraft& draft) {
    const Trace& trace = draft.trace;
    const SelectionFilter filter(trace, draft.subject);
    WaitClassifier classifier(trace);
    LongestWait blocked;
    LongestWait queued;
    for (const ThreadId thread : trace.threadsOf[draft.subject.process]) {
        if (!filter.has(thread)) {
            continue;
        }
        trace.threadLanes[thread].forEachIn(
            draft.subject.range, [&](const ThreadInterval& interval) {
                const TimeRange range = interval.range().clippedTo(draft.subject.range);
                if (isWaitingForCore(interval.state) && range.length() > queued.range.length()) {
                    queued = {thread, range};
                } else if (interval.state == ThreadState::Blocked &&
                           range.length() > blocked.range.length()) {
                    const Wait wait = classifier.classify(thread, interval);
                    blocked = holdsUp(wait) ? LongestWait{thread, range, wait} : blocked;
                }
            });
    }
    std::vector<std::string> parts;
    if (blocked.thread) {
        const StackId stack = stackOfWait(trace, blocked.thread, blocked.range);
        parts.push_back(fmt::format(
            "The longest wait for a lock, the disk or the network was {}, by {} at {}{}.",
            formatDuration(blocked.range.length()), trace.catalog.nameOf(blocked.thread),
            formatTime(blocked.range.start),
            stack ? ", " + describePlace(trace.catalog, stack, draft.subject.process)
                  : " (" + describeWait(trace.catalog, blocked.wait) + ")"));
    }
    if (queued.thread) {
        parts.push_back(fmt::format(
            "Threads of {} waited {} for a core in all, and at most {} at a time.", draft.name(),
            formatDuration(filter.timesOf(draft.subject.process).waitingForCore()),
            formatDuration(queued.range.length())));
    }
    const LongestWait& longest = blocked.range.length() > queued.range.length() ? blocked : queued;
    if (longest.thread) {
        draft.add(Topic::Waits, join(parts, " ")).place = {
            draft.subject.process, longest.thread,
            ThreadMoment{longest.thread, longest.range.start}, longest.range};
    }
}

void stateSampledWaits(OverviewDraft& draft) {
    const Trace& trace = draft.trace;
    const ThreadId thread = threadToExplain(trace, draft.subject);
    StackTally waits;
    std::uint64_t all = 0;
    const bool lacksStates = samplesLackStates(trace);
    const auto isWaiting = [&](const Sample& sample) {
        const StackId stack = lacksStates ? userPartOf(trace.catalog, sample.stack) : StackId();
        return stack ? isWaitingCall(trace.catalog.nameOf(trace.catalog.stacks[stack].frame))
                     : !sample.onCpu;
    };
    SelectionFilter(trace, draft.subject).forEachSample([&](const Sample& sample) {
        all += sample.thread == thread ? sample.weight : 0;
        if (sample.thread == thread && isWaiting(sample)) {
            waits.add(sample.stack, sample.weight);
        }
    });
    const StackTally::Blame blame = waits.blame(trace.catalog, draft.subject.process);
    if (thread && blame.stack) {
        draft
            .add(Topic::Waits,
                 fmt::format("{} waited in {} of its samples, most of all {}.",
                             trace.catalog.labelOf(thread),
                             formatPercent(fraction(waits.total(), all)),
                             describePlace(trace.catalog, blame.stack, draft.subject.process)))
            .place.thread = thread;
    }
}

bool onlyAwaits(CallKind kind) {
    return kind == CallKind::Accept || kind == CallKind::Semaphore ||
           kind == CallKind::ConditionVariable || kind >= CallKind::Sleep;
}

struct CallSum {
    std::uint64_t count = 0;
    Nanos time{};
};

SelectionFilter callFilterOf(const OverviewDraft& draft) {
    return {draft.trace, draft.trace.hasScheduling() ? draft.subject : draft.asked};
}

std::map<StringId, CallSum> spanSumsOf(const OverviewDraft& draft, SpanKind kind) {
    const SelectionFilter filter = callFilterOf(draft);
    std::map<StringId, CallSum> sums;
    for (const SpanTrack& track : draft.trace.tracks) {
        if (track.key.kind == kind && filter.has(track.key.thread)) {
            forEachStartingIn(track, draft.asked.range,
                              [&](const Span& span, std::size_t, std::size_t) {
                                  CallSum& sum = sums[span.name];
                                  sum = {sum.count + 1,
                                         sum.time + (span.isWhole() ? span.range().length() : 0ns)};
                              });
        }
    }
    return sums;
}

/// By "for NAME" or "by PROCESS", from the calls themselves or from a tool's counts.
std::map<std::string, CallSum> callSumsOf(const OverviewDraft& draft) {
    const Trace& trace = draft.trace;
    const SelectionFilter filter = callFilterOf(draft);
    const std::map<StringId, CallSum> byId = spanSumsOf(draft, SpanKind::Call);
    std::map<std::string, CallSum> sums;
    for (const auto& [name, sum] : byId) {
        sums["for " + std::string(trace.catalog.strings[name])] = sum;
    }
    trace.forEachRowOf(kCallCounts, [&](const RowRef& row) {
        if (const ProcessId process = row.process(trace.catalog);
            byId.empty() && filter.has(process)) {
            const std::string name = row.text(kCallCounts["name"], trace.catalog);
            CallSum& sum =
                sums[name.empty() ? "by " + trace.catalog.nameOf(process) : "for " + name];
            sum.count += row[kCallCounts["calls"]].bits;
            sum.time +=
                std::min(lengthIn(row[kCallCounts["total"]]).value_or(0ns), kMaxTime - sum.time);
        }
    });
    return sums;
}

} // namespace

void stateCoreKinds(OverviewDraft& draft) {
    constexpr double kMinPart = 0.03;
    constexpr std::uint64_t kMinSamplesInPart = 50;
    const Trace& trace = draft.trace;
    std::vector<CoreGroup> groups = coreGroups(trace);
    std::erase_if(groups,
                  [](const CoreGroup& group) { return group.kind.tier() == CoreTier::Unknown; });
    const TimeRange range =
        draft.subject.range.clippedTo(trace.hasScheduling() ? trace.scheduled : trace.range());
    if (groups.empty() || !draft.subject.process || range.empty() || !trace.sampling.hasTimes) {
        return;
    }
    const bool hasSlow = groups.size() > 1 || groups.front().kind.label() == "E";
    const std::vector<KindTimes> sums =
        kindTimesUpTo(trace, draft.subject, range, groups.back().kind.tier());
    if (!hasSlow || sums.back().all == 0) {
        return;
    }
    std::string text =
        fmt::format("{} of the running time of {} was on {} cores",
                    formatPercent(sums.back().share()), draft.name(), groups.back().kind.label());
    const double fewSamples =
        trace.hasScheduling()
            ? 0
            : fraction(kMinSamplesInPart, summarize(trace, draft.subject).samples.count);
    const auto odd = oddStretch(sums, std::max(kMinPart, fewSamples));
    if (!odd) {
        draft.add(Topic::Cores, text + ".");
        return;
    }
    const auto [first, end] = *odd;
    const KindTimes inside = sums[end] - sums[first];
    const KindTimes outside = sums.back() - inside;
    TimeRange stretch{edgeOf(range, first), edgeOf(range, end)};
    const Nanos resolution = range.length() / kSlices;
    if (const bool startsWithIt = sums[first].all == 0;
        startsWithIt || sums[end].all == sums.back().all) {
        const Nanos change = startsWithIt ? stretch.end : stretch.start;
        text += fmt::format(": {} until {}, and {} from then on.",
                            formatPercent((startsWithIt ? inside : outside).share()),
                            formatTime(change, resolution),
                            formatPercent((startsWithIt ? outside : inside).share()));
        stretch =
            inside.share() > outside.share()
                ? stretch
                : (startsWithIt ? TimeRange{change, range.end} : TimeRange{range.start, change});
    } else {
        text += fmt::format(": {} from {} to {}, and {} before and after.",
                            formatPercent(inside.share()), formatTime(stretch.start, resolution),
                            formatTime(stretch.end, resolution), formatPercent(outside.share()));
    }
    draft.add(Topic::Cores, text, stretch);
}

void stateWaits(OverviewDraft& draft) {
    if (!draft.subject.process) {
        return;
    }
    if (draft.trace.hasThreadStates()) {
        stateLaneWaits(draft);
    } else {
        stateSampledWaits(draft);
    }
}

void stateFaults(OverviewDraft& draft) {
    CallSum all;
    std::map<std::string_view, Nanos> times;
    for (const auto& [name, sum] : spanSumsOf(draft, SpanKind::Fault)) {
        all = {all.count + sum.count, all.time + sum.time};
        times[draft.trace.catalog.strings[name]] = sum.time;
    }
    if (all.time > 0ns) {
        const auto [name, time] = heaviestOf(times);
        Statement& statement = draft.add(
            Topic::Memory,
            fmt::format("{} took {} in all, {} of it for {}.", countOf(all.count, "page fault"),
                        formatDuration(all.time), formatPercent(ratio(time, all.time)), name));
        statement.place.process =
            (draft.trace.hasScheduling() ? draft.subject : draft.asked).process;
        statement.isDetail = true;
    }
}

void stateCalls(OverviewDraft& draft) {
    const std::map<std::string, CallSum> sums = callSumsOf(draft);
    if (sums.empty()) {
        return;
    }
    std::uint64_t all = 0;
    for (const auto& entry : sums) {
        all += entry.second.count;
    }
    const auto nameOf = [](const auto& entry) {
        return entry.first.substr(entry.first.find(' ') + 1);
    };
    const auto timeOf = [&nameOf](const auto& entry) {
        return onlyAwaits(kindOfCall(nameOf(entry))) ? 0ns : entry.second.time;
    };
    const auto& commonest =
        *std::ranges::max_element(sums, {}, [](const auto& entry) { return entry.second.count; });
    const auto& longest = *std::ranges::max_element(sums, {}, timeOf);
    const bool isOfSubject = draft.trace.hasScheduling() && draft.subject.process;
    Statement& statement = draft.add(
        Topic::Waits,
        fmt::format(
            "{} {}, the most {} ({}).{}", isOfSubject ? draft.name() + " made" : "There are",
            countOf(all, "system call"), commonest.first, formatCount(commonest.second.count),
            timeOf(longest) > 0ns
                ? fmt::format(
                      " Apart from sleeping and waiting for work, the most time, {}, went to {}.",
                      formatDuration(longest.second.time), nameOf(longest))
                : ""));
    statement.place.process = isOfSubject ? draft.subject.process : draft.asked.process;
    statement.isDetail = draft.trace.hasThreadStates();
}

} // namespace corelane
