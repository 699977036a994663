#include "core/analysis/findings/detectors.h"
#include "core/analysis/findings/evidence.h"
#include "core/analysis/findings/policy_episodes.h"
#include "core/analysis/overview/core_use.h"
#include "core/analysis/overview/thermal.h"
#include "core/base/text.h"
#include "core/record/commands.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// It lacks a fifth or more of the cores, or of the fast cores, that it could use.
constexpr Series::Rise kShortfall{0.2, kShortestEpisode, 100ms};
/// In threads that want a core. Lighter work runs on slow cores by design.
constexpr double kMinDemandInBin = 0.5;
constexpr double kMinDemand = 0.75;
constexpr double kMoreThanADaemon = 1.5;
constexpr double kMajority = 0.5;
constexpr double kConfined = 0.9;
constexpr std::size_t kMaxRivals = 3;

/// In cores, against what the process would have had with the machine to itself.
struct Shortfall {
    Series any;
    Series fast;
    /// The larger of the two, as a part of what it could use.
    Series share;

    Shortfall(const CoreSpeeds& speeds, const Demand& demand) : any(0ns), fast(0ns), share(0ns) {
        using Level = Demand::Level;
        const double fastCores =
            speeds.differ() ? std::max<double>(1, static_cast<double>(speeds.fastCores().size()))
                            : 0;
        const auto usable = [](const Level& level, double cores) {
            return level.wanting < kMinDemandInBin ? 0 : std::min(level.wanting, cores);
        };
        const auto anyIn = [&](const Level& level) {
            return std::max(usable(level, demand.cores()) - level.running, 0.0);
        };
        const auto fastIn = [&](const Level& level) {
            return std::max(usable(level, fastCores) - (level.running - level.onSlowCores), 0.0);
        };
        any = demand.seriesOf(anyIn);
        fast = demand.seriesOf(fastIn);
        share = demand.seriesOf([&](const Level& level) {
            if (level.wanting < kMinDemandInBin || level.capped > kMajority * level.wanting) {
                return 0.0;
            }
            return std::max(anyIn(level) / usable(level, demand.cores()),
                            fastCores > 0 ? fastIn(level) / usable(level, fastCores) : 0);
        });
    }
};

class ShortfallJudge {
public:
    ShortfallJudge(Case& subject, const Shortfall& shortfall, TimeRange range)
        : subject_(subject),
          trace_(subject.trace),
          speeds_(subject.survey.speeds),
          range_(range),
          times_(timesIn(trace_, subject.process, range)),
          lacked_(scaled(range.length(),
                         std::max(shortfall.any.mean(range), shortfall.fast.mean(range)))),
          lackedAny_(scaled(range.length(), shortfall.any.mean(range))),
          onlyFast_(lackedAny_ < lacked_ / 2),
          cores_(onlyFast_ ? speeds_.fastCores() : trace_.cores),
          coresName_(onlyFast_ ? speeds_.fastName() : "cores") {
        const TimeRange before = subject.justBefore(range).clippedTo(trace_.scheduled);
        fell_ = before.length() >= kShortestBefore &&
                shortfall.share.mean(before) < kShortfall.threshold &&
                ratio(timesIn(trace_, subject.process, before).onCore(), before.length()) >=
                    kMinDemandInBin;
        before_ = fell_ ? before : TimeRange();
        weighCores();
    }

    void judge() {
        const bool forcedIdle =
            withheld_ + times_.in(ThreadState::Throttled) >= scaled(lacked_, kMajority);
        const HeatRecord heat = heatIn(trace_, range_);
        const bool confined =
            ratio(speeds_.onSlow(times_), times_.in(ThreadState::Running)) >= kConfined;
        if (forcedIdle) {
            addSystemLimit(heat);
        } else if (seesOthers() && others_ >= scaled(lacked_, kMajority) &&
                   idle_ < scaled(lacked_, kMajority)) {
            addContention();
        } else if (heat.raised >= scaled(range_.length(), kMajority) || isMarkedAsThrottled()) {
            addThermal(heat);
        } else if (confined && (!fell_ || !trace_.hasThreadStates())) {
            addConfined();
        } else if (omitsOthers() && !onlyFast_) {
            addUnseenRivals();
        } else if (trace_.hasThreadStates() && (fell_ || !onlyFast_)) {
            addUnexplained();
        }
    }

private:
    bool seesOthers() const { return seesOtherProcesses(trace_); }
    /// A table of Instruments with one process in it may be all that ran.
    bool omitsOthers() const {
        return !seesOthers() && (isOnLinux() || trace_.threadLanesOmitProcesses());
    }
    bool isOnLinux() const { return subject_.survey.platform == Platform::Linux; }

    Nanos onWeighedCores(const ThreadTimes& times) const {
        return onlyFast_ ? speeds_.onFast(times) : times.onCore();
    }

    void weighCores() {
        Nanos busy = 0ns;
        for (const CoreId core : cores_) {
            busy += trace_.coreLanes[core].shares(range_)[CoreClassifier::kBusy];
        }
        others_ = std::max(busy - onWeighedCores(times_), 0ns);
        withheld_ = withheldTime(trace_, cores_, range_);
        idle_ =
            std::max(trace_.scheduledTimeIn(range_) * std::ssize(cores_) - busy - withheld_, 0ns);
    }

    /// Those with a tenth or more of what others used, largest first. Only a process that used as
    /// much in the whole recording can be one, and few did.
    std::vector<std::pair<ProcessId, Nanos>> mainRivals(Nanos least) const {
        std::vector<std::pair<ProcessId, Nanos>> rivals;
        for (const Survey::CpuUser& user : subject_.survey.cpuUsers) {
            if (user.cpu < least) {
                break;
            }
            if (user.process == subject_.process || !user.seen.overlaps(range_)) {
                continue;
            }
            if (const Nanos time = onWeighedCores(timesIn(trace_, user.process, range_));
                time >= least) {
                rivals.emplace_back(user.process, time);
            }
        }
        std::ranges::stable_sort(rivals, std::greater<>(), &std::pair<ProcessId, Nanos>::second);
        rivals.resize(std::min(rivals.size(), kMaxRivals));
        return rivals;
    }

    bool isMarkedAsThrottled() const {
        bool marked = false;
        for (const ThreadId thread : trace_.threadsOf[subject_.process]) {
            trace_.threadLanes[thread].forEachIn(range_, [&](const ThreadInterval& interval) {
                marked = marked || (interval.cause &&
                                    trace_.catalog.causes[interval.cause].thermallyThrottled);
            });
        }
        return marked;
    }

    std::string lowPriorityCauses() const {
        return subject_.survey.platform == Platform::Mac
                   ? "App Nap, background policy and background QoS"
                   : "Background policy and background QoS";
    }

    Advice adviceAgainstRivals() const {
        return {isOnLinux() ? "Quit or postpone the other work, or run it with nice."
                            : "Quit or postpone the other work, or raise the QoS of the work that "
                              "matters more."};
    }

    double inCores(Nanos time) const { return ratio(time, range_.length()); }

    Finding& add(FindingKind kind, const std::string& title) {
        Finding& finding = subject_.add(kind, Certainty::Inferred, range_);
        finding.title = title + " for " + formatDuration(range_.length());
        const bool starved =
            kind != FindingKind::ECoreBound && inCores(wantedTime(times_)) >= kMoreThanADaemon;
        finding.standing = fell_ || starved ? Standing::Notable : Standing::Routine;
        measureEffect(trace_, before_, finding);
        if (!onlyFast_) {
            finding.cost = lackedAny_;
            finding.evidence.push_back(
                {fmt::format("{:.1f} threads wanted a core and {:.1f} had one, on average",
                             inCores(wantedTime(times_)), inCores(times_.onCore())),
                 range_});
        }
        if (const double slow = ratio(speeds_.onSlow(times_), times_.in(ThreadState::Running));
            onlyFast_) {
            finding.evidence.push_back(
                {formatPercent(slow) + " of its running time was on " + speeds_.slowName(),
                 range_});
        }
        if (policyIsKnown(trace_, subject_.process, range_) || trace_.hasPriorities) {
            finding.ruledOut.push_back(lowPriorityCauses() + ": its threads were above priority 4");
        } else if (!isOnLinux()) {
            finding.alsoPossible.push_back(
                lowPriorityCauses() +
                " all look like this, and the recording has no priorities to tell.");
        }
        if (kind != FindingKind::Thermal) {
            judgeHeat(trace_, finding);
        }
        if (kind != FindingKind::Contention && seesOthers() &&
            others_ < scaled(lacked_, kMajority)) {
            finding.ruledOut.push_back(fmt::format(
                "Other processes: they used only {:.1f} of the {}", inCores(others_), coresName_));
        }
        return finding;
    }

    void addLimitEvidence(Finding& finding) const {
        if (withheld_ > 0ns) {
            finding.evidence.push_back({fmt::format("The system withheld {:.1f} {}, on average",
                                                    inCores(withheld_), coresName_),
                                        range_});
        }
        if (const Nanos throttled = times_.in(ThreadState::Throttled); throttled > 0ns) {
            finding.evidence.push_back(
                {"The system forced its threads to idle for " + formatDuration(throttled), range_});
        }
    }

    void addSystemLimit(const HeatRecord& heat) {
        if (heat.nominal < scaled(range_.length(), kConfined)) {
            addThermal(heat);
            return;
        }
        Finding& finding =
            add(FindingKind::CpuDrop, "The system kept " + subject_.name() + " off " + coresName_);
        addLimitEvidence(finding);
        finding.advice = {{"A power limit may be in force. Look for Low Power Mode, or a weak "
                           "battery or charger.",
                           subject_.survey.platform == Platform::Mac ? "pmset -g" : ""}};
    }

    void addThermal(const HeatRecord& heat) {
        Finding& finding = add(FindingKind::Thermal, "Thermal limits slowed " + subject_.name());
        addLimitEvidence(finding);
        if (heat.raised > 0ns) {
            finding.evidence.push_back({"The thermal state was " + heat.worst, range_});
        } else {
            finding.alsoPossible.emplace_back(
                "A power limit, such as Low Power Mode, withholds cores in the same way.");
        }
        finding.advice = adviceAgainstHeat();
    }

    void addContention() {
        const std::vector<std::pair<ProcessId, Nanos>> rivals =
            mainRivals(std::max(others_ / 10, 1ns));
        const ProcessId chief =
            !rivals.empty() && rivals.front().second >= scaled(others_, kMajority)
                ? rivals.front().first
                : ProcessId();
        const std::string who = chief ? trace_.catalog.nameOf(chief) : "Other processes";
        Finding& finding =
            add(FindingKind::Contention, who + " took " + coresName_ + " from " + subject_.name());
        const auto addUse = [&](const std::string& user, Nanos time) {
            finding.evidence.push_back(
                {fmt::format("{} used {:.1f} {}", user, inCores(time), coresName_), range_});
        };
        for (const auto& [process, time] : rivals) {
            addUse(trace_.catalog.labelOf(process), time);
        }
        if (rivals.empty()) {
            addUse("Many other processes together", others_);
        }
        finding.advice = {adviceAgainstRivals()};
        if (chief && trace_.catalog[chief].pid != kKernelPid &&
            subject_.survey.platform == Platform::Mac) {
            finding.advice.push_back(
                {"Or move " + who + " into the background. Another user's process needs sudo.",
                 record::backgroundCommand(numberOf(trace_.catalog[chief].pid))});
        }
    }

    /// A thread that is preempted lacked a core, whether or not the recording says who had it.
    void addUnseenRivals() {
        Finding& finding = add(FindingKind::Contention, subject_.name() + " queued for cores");
        for (const auto& [process, time] : mainRivals(range_.length() / 10)) {
            finding.evidence.push_back(
                {fmt::format("Of those that were recorded, {} used {:.1f} cores meanwhile",
                             trace_.catalog.labelOf(process), inCores(time)),
                 range_});
        }
        finding.alsoPossible.push_back(
            std::string("The recording does not have all that ran, so other work is only the "
                        "likeliest cause. ") +
            (isOnLinux() ? "A CPU quota or an affinity mask" : "A thermal or power limit") +
            " makes threads queue too.");
        finding.advice = {adviceAgainstRivals(),
                          {"To see who had the cores, record the whole machine.",
                           howToRecordScheduler(trace_).code}};
    }

    void addConfined() {
        Finding& finding = add(FindingKind::ECoreBound,
                               subject_.name() + " was busy on " + speeds_.slowName() + " alone");
        finding.advice = {{"If someone is waiting for this work, raise its QoS: the system keeps "
                           "utility and background work on the slower cores.",
                           "DispatchQueue.global(qos: .userInitiated)"}};
        if (!trace_.hasPriorities) {
            finding.advice.push_back(howToRecordScheduler(trace_));
        }
    }

    void addUnexplained() {
        Finding& finding = add(FindingKind::CpuDrop,
                               subject_.name() + " lost " + coresName_ + " to no recorded cause");
        if (seesOthers()) {
            finding.evidence.push_back(
                {fmt::format("{:.1f} {} were idle meanwhile", inCores(idle_), coresName_), range_});
        } else {
            finding.alsoPossible.emplace_back("Other processes, which the input does not show.");
            subject_.doubt(FindingKind::Contention, range_,
                           fmt::format("{} lacked {}, and the input does not show who had them.",
                                       subject_.name(), coresName_),
                           howToRecordScheduler(trace_));
        }
        if (isOnLinux()) {
            finding.alsoPossible.emplace_back("A CPU quota or an affinity mask.");
            finding.advice = {{"Look at cpu.max of its cgroup, and at its mask with taskset -p."}};
            return;
        }
        finding.alsoPossible.emplace_back(thermalPeriods(trace_).empty()
                                              ? "Heat, Low Power Mode, or Game Mode in another app."
                                              : "Low Power Mode, or Game Mode in another app.");
        finding.advice = {
            subject_.survey.platform == Platform::Mac
                ? Advice{"Record the kernel's own events, which show withheld cores and each "
                         "process's policy.",
                         record::kernelEventsCommand()}
                : Advice{"Let the device cool, turn Low Power Mode off, and measure again."}};
    }

    Case& subject_;
    const Trace& trace_;
    const CoreSpeeds& speeds_;
    TimeRange range_;
    ThreadTimes times_;
    Nanos lacked_;
    Nanos lackedAny_;
    /// It had cores, but not the fast ones. Then only those are weighed.
    bool onlyFast_;
    const std::vector<CoreId>& cores_;
    std::string coresName_;
    bool fell_ = false;
    TimeRange before_;
    Nanos others_{};
    Nanos withheld_{};
    Nanos idle_{};
};

} // namespace

void findShortfalls(Case& subject, const Demand& demand) {
    Shortfall shortfall(subject.survey.speeds, demand);
    subject.clearExplained(shortfall.share);
    for (const TimeRange range : shortfall.share.rises(kShortfall)) {
        if (demand.wanting().mean(range) >= kMinDemand) {
            ShortfallJudge(subject, shortfall, range).judge();
        }
    }
    const ThreadTimes& times = subject.survey.timesOf[subject.process];
    if (subject.trace.cores.empty() && times.waitingForCore() >= kShortestEpisode &&
        ratio(times.waitingForCore(), wantedTime(times)) >= kShortfall.threshold) {
        subject.doubt(
            FindingKind::Contention, demand.wanting().range(),
            fmt::format("The threads of {} queued for {} in all, perhaps only behind each "
                        "other: the input does not say how many cores there were.",
                        subject.name(), formatDuration(times.waitingForCore())),
            howToRecordScheduler(subject.trace));
    }
}

void findHeat(Case& subject) {
    const Trace& trace = subject.trace;
    for (const ThermalPeriod& span : thermalPeriods(trace)) {
        const std::string_view state = trace.catalog.strings[span.state];
        const TimeRange range = span.range.clippedTo(trace.scheduled);
        const auto overlaps = [range](const Finding& other) {
            return other.range.overlaps(range);
        };
        if ((state != "Serious" && state != "Critical") || range.length() < kShortestEpisode ||
            ratio(timesIn(trace, subject.process, range).onCore(), range.length()) < kMinDemand ||
            std::ranges::any_of(subject.findings, overlaps)) {
            continue;
        }
        Finding& finding = subject.add(FindingKind::Thermal, Certainty::Inferred, range);
        finding.title = fmt::format("{} ran on a hot machine for {}", subject.name(),
                                    formatDuration(range.length()));
        finding.effect = "It kept its cores, but the system lowers their frequency in this state. "
                         "The recording does not say by how much.";
        finding.evidence = {{"The thermal state was " + std::string(state), range}};
        finding.advice = adviceAgainstHeat();
        finding.standing = Standing::Routine;
    }
}

} // namespace corelane
