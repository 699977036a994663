// The findings that come of threads waiting for something other than a core.

#include "core/analysis/findings/detectors.h"
#include "core/analysis/findings/evidence.h"
#include "core/analysis/threads/culprits.h"
#include "core/analysis/threads/run_queue.h"
#include "core/analysis/threads/thread_phases.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

constexpr Nanos kLongLockWait = 100ms;
constexpr std::size_t kMaxWaitsShown = 3;

/// The threads that want a core fall by two fifths or more.
constexpr Series::Rise kStall{0.4, 300ms, 100ms};
/// In threads that want a core.
constexpr double kMinBusyLevel = 0.9;
constexpr double kSeveralThreads = 1.5;
constexpr double kNearlyAsBusy = 0.75;
constexpr Nanos kBusyBeside = 200ms;

struct LockWait {
    ThreadId thread;
    TimeRange range;
    const Span* within = nullptr;
};

std::vector<LockWait> longLockWaits(const Trace& trace, ProcessId process) {
    std::vector<LockWait> waits;
    WaitClassifier classifier(trace);
    for (const ThreadId thread : trace.threadsOf[process]) {
        for (const ThreadInterval& interval : trace.threadLanes[thread].intervals()) {
            if (interval.state != ThreadState::Blocked ||
                interval.range().length() < kLongLockWait) {
                continue;
            }
            // A server that answers and then waits for the next message is in the same call as a
            // client.
            if (const Wait wait = classifier.classify(thread, interval);
                wait.phase == Phase::Lock && !wait.isGuess && !wait.isIpc) {
                waits.push_back({thread, interval.range(), wait.within});
            }
        }
    }
    std::ranges::stable_sort(waits, {}, [](const LockWait& wait) { return wait.range.start; });
    return waits;
}

Evidence describe(const Trace& trace, const LockWait& wait) {
    const Catalog& catalog = trace.catalog;
    std::string text =
        fmt::format("{} waited {} in {}", catalog.nameOf(wait.thread),
                    formatDuration(wait.range.length()), catalog.strings[wait.within->name]);
    if (const std::optional<QueueStay> stay = stayAt(trace, {wait.thread, wait.range.end});
        stay && stay->cause.other) {
        text += ", until " + catalog.labelOf(stay->cause.other) + " woke it";
    }
    return {wait.within->stack ? text + ": " + describeStack(catalog, wait.within->stack) : text,
            wait.range};
}

Advice adviceAgainstLocks() {
    return {"The thread that ends a wait is usually the one that held the lock. See what it did "
            "meanwhile, and move "
            "that out of the lock, or divide the data so that threads share less."};
}

void addLockWaits(Case& subject, std::vector<LockWait> waits, TimeRange range) {
    Finding& finding = subject.add(FindingKind::LockWait, Certainty::Recorded, range);
    std::set<ThreadId> threads;
    finding.cost = 0ns;
    for (const LockWait& wait : waits) {
        threads.insert(wait.thread);
        *finding.cost += wait.range.length();
    }
    finding.title =
        fmt::format("{} waited on a lock for {}", subject.name(), formatDuration(range.length()));
    finding.effect = fmt::format("{} lost {} in all.", countOf(threads.size(), "thread"),
                                 formatDuration(*finding.cost));
    std::ranges::stable_sort(waits, std::greater<>(),
                             [](const LockWait& wait) { return wait.range.length(); });
    for (const LockWait& wait : std::span(waits).first(std::min(waits.size(), kMaxWaitsShown))) {
        finding.evidence.push_back(describe(subject.trace, wait));
    }
    finding.stack = waits.front().within->stack;
    finding.thread = waits.front().thread;
    for (const auto& [text, part, about] :
         explainStretch(subject.trace, finding.thread, waits.front().range).sentences) {
        if (about != finding.thread) {
            finding.evidence.push_back({text, part});
        }
    }
    finding.ruledOut = {"A lack of cores: these threads were blocked, not waiting for one"};
    finding.advice = {adviceAgainstLocks()};
    finding.standing = Standing::Routine;
}

/// The demand that the process keeps up when it is busy: that of its busiest tenth.
double busyLevel(const Demand& demand) {
    constexpr std::int64_t kMaxWindows = 200;
    const TimeRange range = demand.wanting().range();
    const Nanos window = std::max(kBusyBeside / 2, range.length() / kMaxWindows);
    std::vector<double> levels;
    for (Nanos start = range.start; start < range.end; start += window) {
        levels.push_back(std::min(demand.wanting().mean({start, start + window}), demand.cores()));
    }
    std::ranges::sort(levels);
    return levels.empty() ? 0 : levels[levels.size() * 9 / 10];
}

/// The threads that were busy both before and after, and so had not ended.
struct Stalled {
    PhaseTimes times{};
    /// The one that ran least meanwhile.
    ThreadId worst;
};

Stalled stalledIn(const Case& subject, TimeRange range) {
    const Trace& trace = subject.trace;
    PhaseReader reader(trace);
    Stalled stalled;
    Nanos least = Nanos::max();
    for (const ThreadId thread : trace.threadsOf[subject.process]) {
        const auto wantedIn = [&](TimeRange part) {
            return wantedTime(ThreadTimes(trace.threadLanes[thread].shares(part)));
        };
        const auto isBusyIn = [&](TimeRange beside) {
            return wantedIn(beside) >= beside.length() / 2;
        };
        if (isBusyIn({range.start - kBusyBeside, range.start}) &&
            isBusyIn({range.end, range.end + kBusyBeside})) {
            std::ranges::transform(stalled.times, reader.timesOf(thread, range),
                                   stalled.times.begin(), std::plus<>());
            if (const Nanos wanted = wantedIn(range); wanted < least) {
                least = wanted;
                stalled.worst = thread;
            }
        }
    }
    return stalled;
}

void addStall(Case& subject, TimeRange range, Phase phase, const Stalled& stalled, double level) {
    const std::map<Phase, std::pair<std::string_view, Advice>> words{
        {Phase::Lock, {"waited on locks or other processes", adviceAgainstLocks()}},
        {Phase::Disk,
         {"waited for the disk",
          {"Read ahead or write behind, so that the work goes on meanwhile."}}},
        {Phase::Network,
         {"waited for the network", {"Fetch ahead, so that the work goes on meanwhile."}}},
        {Phase::Swapping,
         {"waited for swapped memory",
          {"Use less memory, or close other programs.",
           subject.survey.platform == Platform::Mac ? "memory_pressure" : ""}}},
        {Phase::Suspended,
         {"was suspended", {"Look for a debugger, a profiler or a signal that stopped it."}}},
        {Phase::Unknown,
         {"stopped and waited",
          {"Record all its system calls, which show what each thread waits for.",
           howToRecordScheduler(subject.trace).code}}}};
    const auto& [what, advice] = words.at(phase);
    Finding& finding =
        subject.add(phase == Phase::Lock ? FindingKind::LockWait : FindingKind::CpuDrop,
                    Certainty::Inferred, range);
    finding.title =
        fmt::format("{} {} for {}", subject.name(), what, formatDuration(range.length()));
    measureEffect(subject.trace, {range.start - kBusyBeside, range.start}, finding);
    finding.evidence = {
        {fmt::format("Threads that were busy before and after were blocked for {} in all",
                     formatDuration(stalled.times[indexOf(phase)])),
         range}};
    finding.thread = stalled.worst;
    finding.ruledOut = {"A lack of cores: these threads were blocked, not waiting for one"};
    finding.advice = {advice};
    if (phase == Phase::Unknown) {
        finding.alsoPossible = {
            "The recording does not say what it waited for: a lock, the disk or "
            "another process. It may only have been between two pieces of work."};
    }
    if (phase == Phase::Unknown && hasTrack(subject.trace, SpanKind::Call)) {
        subject.doubt(FindingKind::LockWait, range,
                      "The recorded calls do not say what it waited for from " +
                          formatRange(range) + ".",
                      howToRecordScheduler(subject.trace));
    }
    if (phase == Phase::Unknown || level < kSeveralThreads) {
        finding.standing = Standing::Routine;
    }
}

} // namespace

void findLockWaits(Case& subject) {
    std::vector<LockWait> together;
    TimeRange range;
    for (const LockWait& wait : longLockWaits(subject.trace, subject.process)) {
        if (!together.empty() && wait.range.start > range.end) {
            addLockWaits(subject, std::exchange(together, {}), range);
        }
        range = {together.empty() ? wait.range.start : range.start,
                 std::max(range.end, wait.range.end)};
        together.push_back(wait);
    }
    if (!together.empty()) {
        addLockWaits(subject, together, range);
    }
}

void findStalls(Case& subject, const Demand& demand) {
    const Trace& trace = subject.trace;
    const Series& wanting = demand.wanting();
    // A process whose busiest tenth is busy enough wants at least a tenth of that on average.
    if (!trace.hasThreadStates() || trace.lanesAreCutOff ||
        wanting.mean(wanting.range()) < kMinBusyLevel / 10) {
        return;
    }
    const double level = busyLevel(demand);
    if (level < kMinBusyLevel) {
        return;
    }
    Series missing = demand.seriesOf(
        [level](const Demand::Level& now) { return std::max(1 - now.wanting / level, 0.0); });
    subject.clearExplained(missing);
    missing.clear(trace.lost);
    const auto isBusyIn = [&](TimeRange beside) {
        return wanting.mean(beside.clippedTo(trace.scheduled)) >= kNearlyAsBusy * level;
    };
    for (const TimeRange range : missing.rises(kStall)) {
        if (!isBusyIn({range.start - kBusyBeside, range.start}) ||
            !isBusyIn({range.end, range.end + kBusyBeside})) {
            continue;
        }
        const Stalled stalled = stalledIn(subject, range);
        const auto waits = std::span(stalled.times).subspan(indexOf(Phase::Swapping));
        const auto longest = std::ranges::max_element(waits);
        const auto phase = static_cast<Phase>(indexOf(Phase::Swapping) +
                                              static_cast<std::size_t>(longest - waits.begin()));
        const bool hadNoWork = phase == Phase::Idle || phase == Phase::Sleeping;
        if (!hadNoWork && phase != Phase::Throttled &&
            *longest >= scaled(range.length(), level * missing.mean(range) / 2)) {
            addStall(subject, range, phase, stalled, level);
        }
    }
}

} // namespace corelane
