#include "core/analysis/transitions/steady_levels.h"

#include "core/analysis/timeline/lane_shares.h"
#include "core/analysis/timeline/priority_track.h"

#include <numeric>

namespace corelane {
namespace {

constexpr Nanos kShortestLevelBin = 50ms;
/// Bins grow in a recording that would have more of them than this.
constexpr std::int64_t kMaxLevelBins = 100'000;
/// A level holds once it has this many bins with work in them.
constexpr std::size_t kBinsOfSteadyLevel = 4;

/// A higher level is a higher priority, or a faster core.
using Level = std::size_t;
constexpr Level kSlowCores = 0;
constexpr Level kFastCores = 1;
/// A bin's time at each level.
using LevelTimes = std::array<Nanos, kPriorityBandCount>;

Nanos sumOfLevels(const LevelTimes& times) {
    return std::accumulate(times.begin(), times.end(), 0ns);
}

template <class Visit>
void forEachIntervalOf(const Trace& trace, ProcessId process, TimeRange range, Visit visit) {
    for (const ThreadId thread : trace.threadsOf[process]) {
        if (!trace.catalog[thread].isIdle) {
            trace.threadLanes[thread].forEachIn(range, visit);
        }
    }
}

/// Sorts one process's intervals into levels with `LevelOf`, and their time into bins.
template <class LevelOf>
class LevelBins {
public:
    struct Run {
        TimeRange range;
        Level level = 0;
        std::size_t bins = 1;
    };

    LevelBins(const Trace& trace, ProcessId process, LevelOf levelOf)
        : trace_(trace),
          process_(process),
          levelOf_(levelOf),
          bin_(std::max(kShortestLevelBin, trace.range().length() / kMaxLevelBins)) {
        forEachIntervalOf(trace, process, trace.range(), [this](const ThreadInterval& interval) {
            if (const std::optional<Level> level = levelOf_(interval)) {
                add(interval.range().clippedTo(trace_.range()), *level);
            }
        });
    }

    /// `judge(times, binLength)` gives a bin's level. A bin without one does not end a run.
    template <class Judge>
    std::vector<Run> runs(Judge judge, Nanos longestGap = kMaxTime) const {
        std::vector<Run> all;
        for (const auto& [index, times] : bins_) {
            const std::optional<Level> level = judge(times, bin_);
            const TimeRange range{index * bin_, (index + 1) * bin_};
            if (level && !all.empty() && all.back().level == level &&
                range.start - all.back().range.end <= longestGap) {
                all.back().range.end = range.end;
                ++all.back().bins;
            } else if (level) {
                all.push_back({range, *level});
            }
        }
        return all;
    }

    template <class Judge>
    std::vector<LevelChange> changes(Judge judge) const {
        std::vector<LevelChange> found;
        std::optional<Run> last;
        for (const Run& run : runs(judge)) {
            if (run.bins < kBinsOfSteadyLevel) {
                continue;
            }
            if (last && last->level != run.level) {
                const Nanos time = edgeOf(run, last->level);
                found.push_back({time,
                                 {last->range.start, std::min(last->range.end, time)},
                                 {time, run.range.end},
                                 run.level > last->level});
            }
            last = run;
        }
        return found;
    }

private:
    void add(TimeRange range, Level level) {
        for (std::int64_t index = range.start / bin_; index * bin_ < range.end; ++index) {
            bins_[index][level] += range.clippedTo({index * bin_, (index + 1) * bin_}).length();
        }
    }

    /// The moment near the run's start that leaves the most time at the old level before it, and
    /// at the new one after it. Of several, the last.
    Nanos edgeOf(const Run& run, Level old) const {
        const TimeRange near{run.range.start - bin_, run.range.start + bin_};
        std::map<Nanos, std::int64_t> turns;
        forEachIntervalOf(trace_, process_, near, [&](const ThreadInterval& interval) {
            const std::optional<Level> level = levelOf_(interval);
            if (level == old || level == run.level) {
                const TimeRange range = interval.range().clippedTo(near);
                turns[range.start] += level == old ? 1 : -1;
                turns[range.end] -= level == old ? 1 : -1;
            }
        });
        std::pair<Nanos, Nanos> best{Nanos::min(), run.range.start};
        Nanos lead = 0ns;
        Nanos last = near.start;
        std::int64_t slope = 0;
        for (const auto& [time, turn] : turns) {
            lead += slope * (time - std::exchange(last, time));
            slope += turn;
            best = std::max(best, {lead, time});
        }
        return best.second;
    }

    const Trace& trace_;
    ProcessId process_;
    LevelOf levelOf_;
    Nanos bin_;
    std::map<std::int64_t, LevelTimes> bins_;
};

bool hasFreshPriority(const ThreadInterval& interval) {
    return wantsCore(interval.state) && interval.priority != Priority::Unknown;
}

std::optional<Level> priorityLevelOf(const ThreadInterval& interval) {
    return hasFreshPriority(interval) ? std::optional(indexOf(bandOf(interval.priority)))
                                      : std::nullopt;
}

std::optional<Level> dominantBand(const LevelTimes& times, Nanos bin) {
    constexpr double kMinWanted = 0.1;
    constexpr double kMinDominance = 0.75;
    const auto* const most = std::ranges::max_element(times);
    const Nanos all = sumOfLevels(times);
    return ratio(all, bin) >= kMinWanted && ratio(*most, all) >= kMinDominance
               ? std::optional(static_cast<Level>(most - times.begin()))
               : std::nullopt;
}

/// 1 where most of the time is above the utility band, and otherwise 0.
std::optional<Level> freedomOf(const LevelTimes& times, Nanos) {
    const Nanos low =
        times[indexOf(PriorityBand::Background)] + times[indexOf(PriorityBand::Utility)];
    return 2 * low < sumOfLevels(times) ? 1 : 0;
}

/// Light work runs on the slow cores by design, and a process that fills every core has some there.
std::optional<Level> dominantKind(const LevelTimes& times, Nanos bin) {
    constexpr double kMinUse = 0.25;
    constexpr double kMinSlowShare = 0.8;
    constexpr double kMaxSlowShareWhenFast = 0.6;
    const Nanos all = sumOfLevels(times);
    const double slow = ratio(times[kSlowCores], all);
    if (ratio(all, bin) < kMinUse || (slow > kMaxSlowShareWhenFast && slow < kMinSlowShare)) {
        return std::nullopt;
    }
    return slow >= kMinSlowShare ? kSlowCores : kFastCores;
}

} // namespace

SteadyLevels steadyLevelsOf(const Trace& trace, ProcessId process, const CoreSpeeds& speeds) {
    constexpr Nanos kLongestUnseen = 1s;
    SteadyLevels levels;
    if (trace.hasPriorities) {
        const LevelBins bins(trace, process, priorityLevelOf);
        levels.priority = bins.changes(dominantBand);
        for (const auto& run : bins.runs(freedomOf, kLongestUnseen)) {
            if (run.level == 1) {
                levels.unrestricted.push_back(run.range.clippedTo(trace.scheduled));
            }
        }
    }
    if (speeds.differ()) {
        const auto kindOf = [&speeds](const ThreadInterval& interval) -> std::optional<Level> {
            if (interval.state != ThreadState::Running || interval.tier == CoreTier::Unknown) {
                return std::nullopt;
            }
            return speeds.isSlow(interval.tier) ? kSlowCores : kFastCores;
        };
        levels.coreKind = LevelBins(trace, process, kindOf).changes(dominantKind);
    }
    return levels;
}

Priority usualPriority(const Trace& trace, ProcessId process, TimeRange range) {
    std::map<Priority, Nanos> times;
    forEachIntervalOf(trace, process, range, [&](const ThreadInterval& interval) {
        if (hasFreshPriority(interval)) {
            times[interval.priority] += interval.range().clippedTo(range).length();
        }
    });
    const auto most =
        std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; });
    return most == times.end() ? Priority::Unknown : most->first;
}

} // namespace corelane
