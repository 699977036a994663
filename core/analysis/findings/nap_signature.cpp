#include "core/analysis/findings/nap_signature.h"

#include "core/analysis/findings/qos_record.h"
#include "core/analysis/timeline/priority_track.h"

namespace corelane {
namespace {

constexpr Priority kUserInteractivePriority{46};

constexpr Nanos kComparisonWindow = 1s;
/// A nap lifts while the process handles an important message. A longer lift ends the episode, and
/// is then long enough to be the start of the next.
constexpr Nanos kLongestLift = kShortestBefore;
/// A boost or two are no pattern, whatever part of a short episode they take.
constexpr std::size_t kLiftsOfADaemon = 3;
constexpr double kMaxLiftedAfterFall = 0.1;
constexpr double kMaxLiftedWhenHeld = 0.01;
/// Beyond this, the process is more often free than capped.
constexpr double kMaxLifted = 0.5;
/// In threads that want a core, on average.
constexpr double kMinDemandForCap = 0.25;
/// A lighter process must go on working under the cap, for so long and in so many turns, because a
/// daemon that has finished a request falls once too.
constexpr Nanos kShortestLightEpisode = 1s;
constexpr std::size_t kFewestLightTurns = 5;
constexpr double kMaxOnFastCores = 0.2;
/// A thread at 4 for less of its time than this is not capped; lock boosts explain the rest.
constexpr double kMinCappedShare = 0.25;
/// One thread in this many may escape the cap, but never the main thread.
constexpr std::size_t kThreadsPerException = 10;
/// This many falls, each soon after the last recovery, are a daemon's and not an app's.
constexpr std::size_t kFlipsOfADaemon = 2;
constexpr Nanos kShortestAwake = 2s;

/// Most of the threads that wanted a core were capped, apart from brief lifts.
struct Stretch {
    TimeRange range;
    Nanos lifted{};
    std::size_t lifts = 0;
    bool recovered = false;
};

std::vector<Stretch> cappedStretches(const std::vector<PriorityStep>& steps) {
    std::vector<Stretch> stretches;
    for (const PriorityStep& step : steps) {
        Stretch* last = stretches.empty() ? nullptr : &stretches.back();
        if (!isCapped(step.priority)) {
            if (last != nullptr && !std::exchange(last->recovered, true)) {
                last->range.end = step.range.start;
            }
            continue;
        }
        const Nanos lift =
            last != nullptr && last->recovered ? step.range.start - last->range.end : 0ns;
        if (last == nullptr || lift >= kLongestLift) {
            stretches.push_back({step.range});
        } else {
            *last = {{last->range.start, step.range.end},
                     last->lifted + lift,
                     last->lifts + (lift > 0ns ? 1 : 0)};
        }
    }
    std::erase_if(stretches, [](const Stretch& stretch) {
        return stretch.range.length() < kShortestEpisode ||
               ratio(stretch.lifted, stretch.range.length()) > kMaxLifted;
    });
    return stretches;
}

class EpisodeJudge {
public:
    EpisodeJudge(const Trace& trace, ProcessId process)
        : trace_(trace),
          process_(process),
          steps_(priorityTrack(trace, process)),
          atDefaultFrom_(firstAtOrAbove(kDefaultPriority)),
          interactiveFrom_(firstAtOrAbove(kUserInteractivePriority)) {}

    std::vector<CapEpisode> episodes() const {
        std::vector<CapEpisode> found;
        std::size_t quickFlips = 0;
        std::optional<Nanos> lastEnd;
        for (const Stretch& stretch : cappedStretches(steps_)) {
            const Nanos start = stretch.range.start;
            quickFlips += lastEnd && start - *lastEnd < kShortestAwake ? 1 : 0;
            const Nanos awakeSince = lastEnd.value_or(steps_.front().range.start);
            const TimeRange before{std::max(awakeSince, start - kComparisonWindow), start};
            if (const std::optional<CapEpisode> episode = judge(stretch, before)) {
                found.push_back(*episode);
            }
            lastEnd = stretch.range.end;
        }
        for (CapEpisode& episode : found) {
            episode.shape = quickFlips >= kFlipsOfADaemon ? CapShape::Flipping : episode.shape;
        }
        return found;
    }

private:
    std::optional<CapEpisode> judge(const Stretch& stretch, TimeRange before) const {
        CapEpisode episode{.range = stretch.range, .before = before};
        const ThreadTimes during = timesIn(trace_, process_, stretch.range);
        if (runsOnFastCores(during) || !isProcessWide(stretch, episode)) {
            return std::nullopt;
        }
        const bool isLight = !isBusy(during, stretch.range);
        if (isLight && !episode.mainThreadCapped && !keepsWorking(stretch.range)) {
            return std::nullopt; // A quiet process with a little background work.
        }
        const ThreadTimes earlier = timesIn(trace_, process_, before);
        if (before.length() < kShortestBefore ||
            !(isLight ? wantedTime(earlier) > 0ns : isBusy(earlier, before))) {
            episode.before = {};
        }
        episode.shape = shapeOf(episode, stretch);
        if (isLight && (episode.shape == CapShape::Held ||
                        (episode.shape == CapShape::Fall && !keepsWorking(stretch.range)))) {
            episode.shape = CapShape::Faint;
        }
        // The end of the recording usually finds a light process asleep, and as capped as before.
        if (const Nanos end = extentOfLanes(trace_, process_).end;
            isLight && !stretch.recovered && end - stretch.range.end < kShortestLightEpisode) {
            episode.range.end = end;
        }
        episode.mayBeDaemon =
            isLight && !isBusy(earlier, before) && interactiveFrom_ >= stretch.range.start;
        return episode;
    }

    bool keepsWorking(TimeRange range) const {
        std::size_t turns = 0;
        for (const ThreadId thread : trace_.threadsOf[process_]) {
            trace_.threadLanes[thread].forEachIn(range, [&turns](const ThreadInterval& interval) {
                turns += interval.state == ThreadState::Running ? 1 : 0;
            });
        }
        return range.length() >= kShortestLightEpisode && turns >= kFewestLightTurns;
    }

    CapShape shapeOf(const CapEpisode& episode, const Stretch& stretch) const {
        const double lifted = ratio(stretch.lifted, stretch.range.length());
        const bool fell = !episode.before.empty();
        if (stretch.lifts >= kLiftsOfADaemon &&
            lifted > (fell ? kMaxLiftedAfterFall : kMaxLiftedWhenHeld)) {
            return CapShape::Flipping;
        }
        if (fell && lastPriorityIn(episode.before) < kLowestBeforeJump) {
            return CapShape::Gradual;
        }
        if (!episode.mainThreadCapped &&
            qosOfCappedThreads(trace_, process_, episode.range) != QosRecord::Higher) {
            return CapShape::MainThreadUnseen;
        }
        return fell && atDefaultFrom_ < episode.range.start ? CapShape::Fall : CapShape::Held;
    }

    static bool isBusy(const ThreadTimes& times, TimeRange range) {
        return ratio(times.onCore() + times.waitingForCore(), range.length()) >= kMinDemandForCap;
    }

    bool runsOnFastCores(const ThreadTimes& times) const {
        const CoreSpeeds speeds(trace_);
        const Nanos fast =
            speeds.differ() ? speeds.onFast(times) : times.runningOn(CoreTier::Performance);
        return ratio(fast, times.onCore()) > kMaxOnFastCores;
    }

    /// Also fills in the episode's thread counts.
    bool isProcessWide(const Stretch& stretch, CapEpisode& episode) const {
        for (const ThreadId thread : trace_.threadsOf[process_]) {
            const ThreadVerdict verdict = judgeThread(trace_.threadLanes[thread], stretch.range);
            const bool isMain = seemsMain(trace_.catalog, thread);
            if (isMain && verdict == ThreadVerdict::Free) {
                return false;
            }
            episode.mainThreadCapped |= isMain && verdict == ThreadVerdict::Capped;
            episode.seenThreads += verdict == ThreadVerdict::Unseen ? 0 : 1;
            episode.cappedThreads += verdict == ThreadVerdict::Capped ? 1 : 0;
        }
        // Unless the main thread is known to be capped, any exception could be the main thread.
        const std::size_t allowed =
            episode.mainThreadCapped ? episode.seenThreads / kThreadsPerException : 0;
        return episode.seenThreads - episode.cappedThreads <= allowed;
    }

    Priority lastPriorityIn(TimeRange range) const {
        const auto next = std::ranges::lower_bound(
            steps_, range.end, {}, [](const PriorityStep& step) { return step.range.start; });
        return next == steps_.begin() ? Priority::Unknown : std::prev(next)->priority;
    }

    /// Any one thread will do: busy workers decay below 31, and may ask for less.
    Nanos firstAtOrAbove(Priority priority) const {
        Nanos first = Nanos::max();
        for (const ThreadId thread : trace_.threadsOf[process_]) {
            for (const ThreadInterval& interval : trace_.threadLanes[thread].intervals()) {
                if (interval.priority >= priority && interval.priority != Priority::Unknown) {
                    first = std::min(first, interval.start);
                    break;
                }
            }
        }
        return first;
    }

    const Trace& trace_;
    ProcessId process_;
    std::vector<PriorityStep> steps_;
    Nanos atDefaultFrom_;
    Nanos interactiveFrom_;
};

} // namespace

ThreadVerdict judgeThread(const ThreadLane& lane, TimeRange range) {
    const TimeRange settled{range.start + kFallTolerance, range.end - kFallTolerance};
    bool seenCapped = false;
    Nanos capped = 0ns;
    Nanos free = 0ns;
    lane.forEachIn(range, [&](const ThreadInterval& interval) {
        const bool active = wantsCore(interval.state);
        const bool fresh = interval.start >= range.start - kFallTolerance;
        if (isCapped(interval.priority) && interval.state != ThreadState::Unknown) {
            seenCapped = seenCapped || active || fresh;
            capped += active ? interval.range().clippedTo(range).length() : 0ns;
        } else if (active && interval.priority != Priority::Unknown) {
            free += interval.range().clippedTo(settled).length();
        }
    });
    if (free > 0ns && ratio(capped, capped + free) < kMinCappedShare) {
        return ThreadVerdict::Free;
    }
    return seenCapped ? ThreadVerdict::Capped : ThreadVerdict::Unseen;
}

std::vector<CapEpisode> findCapEpisodes(const Trace& trace, ProcessId process) {
    const auto isEverCapped = [&trace](ThreadId thread) {
        const ThreadIntervals& intervals = trace.threadLanes[thread].intervals();
        return std::any_of(intervals.begin(), intervals.end(), [](const ThreadInterval& interval) {
            return isCapped(interval.priority);
        });
    };
    if (std::ranges::none_of(trace.threadsOf[process], isEverCapped)) {
        return {};
    }
    return EpisodeJudge(trace, process).episodes();
}

} // namespace corelane
