// Priority inversion and thread explosion.

#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/detectors.h"
#include "core/analysis/stacks/own_code.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/analysis/threads/critical_path.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

constexpr Nanos kShortestInversion = 100ms;
/// Dispatch stops at 64.
constexpr std::size_t kManyWorkers = 48;
constexpr Nanos kShortestExplosion = 100ms;

void weighInversion(Case& subject, ThreadId thread, const ThreadInterval& wait) {
    const Trace& trace = subject.trace;
    std::map<ThreadId, Nanos> lowTimes;
    std::map<ThreadId, Priority> highest;
    for (const PathPiece& piece : criticalPath(trace, thread, wait.range()).pieces) {
        if (piece.priority <= kUtilityPriority &&
            (piece.state == ThreadState::Running || piece.state == ThreadState::Runnable)) {
            lowTimes[piece.thread] += piece.range.length();
            highest[piece.thread] = std::max(highest[piece.thread], piece.priority);
        }
    }
    if (lowTimes.empty() || heaviestOf(lowTimes).second < wait.range().length() / 2) {
        return;
    }
    const auto [holder, time] = heaviestOf(lowTimes);
    Finding& finding =
        subject.add(FindingKind::PriorityInversion, Certainty::Inferred, wait.range());
    finding.title = fmt::format("{} waited {} for a thread of low priority", subject.name(),
                                formatDuration(wait.range().length()));
    finding.cost = wait.range().length();
    finding.evidence = {{fmt::format("{} had priority {}. {} had at most {}, for {} of the wait",
                                     trace.catalog.nameOf(thread), numberOf(wait.priority),
                                     trace.catalog.labelOf(holder), numberOf(highest[holder]),
                                     formatDuration(time)),
                         wait.range()}};
    addExplanation(trace, thread, finding);
    finding.advice = usualAdviceFor(FindingKind::PriorityInversion);
    finding.standing = Standing::Routine;
}

/// A worker with nothing to do has no frame of Dispatch's.
bool isInDispatchedWork(const Catalog& catalog, StackId stack) {
    bool isWorker = false;
    bool hasWork = false;
    for (const FrameId frame : catalog.stacks.framesOf(stack)) {
        isWorker = isWorker || catalog.nameOf(frame) == "_pthread_wqthread";
        hasWork = hasWork || catalog.nameOf(frame).starts_with("_dispatch_");
    }
    return isWorker && hasWork;
}

struct Crowd {
    std::size_t threads = 0;
    TimeRange range{};
};

/// The longest stretch in which many threads waited at once, and the most that did in it.
Crowd longestCrowd(const std::map<ThreadId, std::vector<TimeRange>>& waits) {
    constexpr Nanos kSlack = 2ms;
    std::map<Nanos, std::ptrdiff_t> changes;
    for (const auto& entry : waits) {
        Nanos covered = Nanos::min();
        for (const TimeRange range : entry.second) {
            ++changes[range.start < covered + kSlack ? covered : range.start];
            covered = std::max(covered, range.end);
            --changes[covered];
        }
    }
    Crowd longest;
    Crowd current;
    std::ptrdiff_t waiting = 0;
    for (const auto& [time, change] : changes) {
        waiting += change;
        current = {std::max(current.threads, static_cast<std::size_t>(waiting)),
                   {current.threads < kManyWorkers ? time : current.range.start, time}};
        longest = current.range.length() > longest.range.length() ? current : longest;
        current = std::cmp_less(waiting, kManyWorkers) ? Crowd() : current;
    }
    return longest.range.length() >= kShortestExplosion ? longest : Crowd();
}

} // namespace

void findInversions(Case& subject) {
    const Trace& trace = subject.trace;
    if (!trace.hasPriorities || subject.survey.platform == Platform::Linux) {
        return;
    }
    WaitClassifier classifier(trace);
    for (const ThreadId thread : trace.threadsOf[subject.process]) {
        for (const ThreadInterval& interval : trace.threadLanes[thread].intervals()) {
            if (interval.state != ThreadState::Blocked ||
                interval.range().length() < kShortestInversion ||
                interval.priority < kDefaultPriority || interval.priority == Priority::Unknown) {
                continue;
            }
            // Any other thread in a semaphore may only be waiting for work.
            const Wait wait = classifier.classify(thread, interval);
            if (wait.phase == Phase::Lock && !wait.isIpc &&
                (!wait.isGuess || seemsMain(trace.catalog, thread))) {
                weighInversion(subject, thread, interval);
            }
        }
    }
}

void findThreadExplosion(Case& subject) {
    const Trace& trace = subject.trace;
    if (trace.threadsOf[subject.process].size() < kManyWorkers ||
        std::ranges::count(subject.findings, FindingKind::ThreadExplosion, &Finding::kind) > 0) {
        return;
    }
    std::map<StackId, bool> isWork;
    std::map<ThreadId, std::vector<TimeRange>> waits;
    std::map<ThreadId, std::uint64_t> waitedOf;
    std::map<ThreadId, std::uint64_t> seenOf;
    StackTally stacks;
    const SampleSet set = samplesLackStates(trace) ? SampleSet::WallClock : SampleSet::Waiting;
    forEachStretchIn(
        trace, {.process = subject.process}, set, [&](const Sample& sample, TimeRange range) {
            const auto [known, isNew] = isWork.try_emplace(sample.stack);
            known->second = isNew ? isInDispatchedWork(trace.catalog, sample.stack) : known->second;
            seenOf[sample.thread] += sample.weight;
            if (known->second) {
                waits[sample.thread].push_back(range);
                waitedOf[sample.thread] += sample.weight;
                stacks.add(sample.stack, sample.weight);
            }
        });
    Crowd crowd = trace.sampling.hasTimes ? longestCrowd(waits) : Crowd();
    if (!trace.sampling.hasTimes && !seenOf.empty()) {
        const std::uint64_t most = heaviestOf(seenOf).second;
        crowd.threads = static_cast<std::size_t>(std::ranges::count_if(
            waitedOf, [most](const auto& entry) { return 2 * entry.second > most; }));
    }
    if (crowd.threads < kManyWorkers) {
        return;
    }
    Finding& finding = subject.add(FindingKind::ThreadExplosion, Certainty::Inferred, crowd.range);
    const StackTally::Blame blame = stacks.blame(trace.catalog, subject.process);
    finding.title =
        fmt::format("{} tied up {} dispatch threads at once", subject.name(), crowd.threads);
    finding.stack = blame.stack;
    finding.evidence = {{fmt::format("They were in dispatched work for {}, most of all {}",
                                     crowd.range.empty() ? "most of their samples"
                                                         : formatDuration(crowd.range.length()),
                                     describePlace(trace.catalog, blame.stack, subject.process)),
                         crowd.range}};
    finding.advice = usualAdviceFor(FindingKind::ThreadExplosion);
    finding.standing = Standing::Routine;
}

} // namespace corelane
