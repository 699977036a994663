#include "core/analysis/core_use.h"
#include "core/analysis/findings/detectors.h"
#include "core/analysis/findings/evidence.h"
#include "core/analysis/findings/policy_episodes.h"
#include "core/base/text.h"
#include "core/record/commands.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// It lacks a fifth or more of the cores, or of the fast cores, that it could use.
constexpr Series::Rise kShortfall{0.2, kShortestEpisode, 100ms};
/// In threads that want a core. Lighter work runs on slow cores by design.
constexpr double kLeastDemandInBin = 0.5;
constexpr double kLeastDemand = 0.75;
constexpr double kMoreThanADaemon = 1.5;
constexpr double kMostOfIt = 0.5;
constexpr double kConfined = 0.9;
constexpr std::size_t kMostRivals = 3;

/// In cores, against what the process would have had with the machine to itself.
struct Lack {
    Series any;
    Series fast;
    /// The larger of the two, as a part of what it could use.
    Series share;

    Lack(const Case& subject, const Demand& demand)
        : any(subject.trace.scheduled), fast(any), share(any) {
        const auto cores = static_cast<double>(subject.trace.cores.size());
        const double fastCores =
            subject.speeds.differ()
                ? std::max<double>(1, static_cast<double>(subject.speeds.fastCores().size()))
                : 0;
        for (std::size_t bin = 0; bin < any.size(); ++bin) {
            if (demand.wanting[bin] < kLeastDemandInBin || cores == 0) {
                continue;
            }
            const double usable = std::min(demand.wanting[bin], cores);
            const double usableFast = std::min(demand.wanting[bin], fastCores);
            any[bin] = std::max(usable - demand.running[bin], 0.0);
            fast[bin] = std::max(usableFast - (demand.running[bin] - demand.onSlowCores[bin]), 0.0);
            const bool atLowPriority = demand.capped[bin] > kMostOfIt * demand.wanting[bin];
            share[bin] = atLowPriority ? 0
                                       : std::max(any[bin] / usable,
                                                  usableFast > 0 ? fast[bin] / usableFast : 0);
        }
    }
};

class ShortfallJudge {
public:
    ShortfallJudge(Case& subject, const Lack& lack, TimeRange range)
        : subject_(subject),
          trace_(subject.trace),
          range_(range),
          times_(timesIn(trace_, subject.process, range)),
          lacked_(scaled(range.length(), std::max(lack.any.mean(range), lack.fast.mean(range)))),
          lackedAny_(scaled(range.length(), lack.any.mean(range))),
          onlyFast_(lackedAny_ < lacked_ / 2),
          cores_(onlyFast_ ? subject.speeds.fastCores() : trace_.cores),
          coresName_(onlyFast_ ? subject.speeds.fastName() : "cores") {
        const TimeRange before = subject.justBefore(range).clippedTo(trace_.scheduled);
        fell_ = before.length() >= kShortestBefore &&
                lack.share.mean(before) < kShortfall.threshold &&
                ratio(timesIn(trace_, subject.process, before).onCore(), before.length()) >=
                    kLeastDemandInBin;
        before_ = fell_ ? before : TimeRange();
        weighCores();
    }

    void judge() {
        const bool forcedIdle =
            withheld_ + times_.in(ThreadState::Throttled) >= scaled(lacked_, kMostOfIt);
        const HeatRecord heat = heatIn(trace_, range_);
        const bool confined =
            ratio(subject_.speeds.onSlow(times_), times_.in(ThreadState::Running)) >= kConfined;
        if (forcedIdle) {
            addSystemLimit(heat);
        } else if (seesOthers() && others_ >= scaled(lacked_, kMostOfIt) &&
                   idle_ < scaled(lacked_, kMostOfIt)) {
            addContention();
        } else if (heat.raised >= scaled(range_.length(), kMostOfIt) || isMarkedAsThrottled()) {
            addThermal(heat);
        } else if (confined && (!fell_ || !trace_.hasThreadStates())) {
            addConfined();
        } else if (trace_.hasThreadStates() && (fell_ || !onlyFast_)) {
            addUnexplained();
        }
    }

private:
    bool seesOthers() const {
        return trace_.hasBusyTimes() && !trace_.lanesAreCutOff && trace_.processes.size() > 1;
    }

    void weighCores() {
        Nanos busy = 0ns;
        for (const CoreId core : cores_) {
            trace_.coreLanes[core].forEachIn(range_, [&](const CoreInterval& interval) {
                const Nanos time =
                    interval.idle ? 0ns : interval.range().clippedTo(range_).length();
                const ProcessId owner =
                    interval.thread ? trace_.catalog[interval.thread].process : ProcessId();
                busy += time;
                if (owner != subject_.process && time > 0ns) {
                    rivals_[owner] += time;
                    others_ += time;
                }
            });
        }
        withheld_ = withheldTime(trace_, cores_, range_);
        idle_ =
            std::max(trace_.scheduledTimeIn(range_) * std::ssize(cores_) - busy - withheld_, 0ns);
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
        if (const double slow =
                ratio(subject_.speeds.onSlow(times_), times_.in(ThreadState::Running));
            onlyFast_) {
            finding.evidence.push_back(
                {formatPercent(slow) + " of its running time was on " + subject_.speeds.slowName(),
                 range_});
        }
        if (policyIsKnown(trace_, subject_.process, range_) || trace_.hasPriorities) {
            finding.ruledOut.emplace_back(
                "App Nap, background policy and background QoS: its threads were above priority 4");
        } else {
            finding.alsoPossible.emplace_back(
                "App Nap, background policy and a low QoS all look like this, and the recording "
                "has no priorities to tell.");
        }
        if (kind != FindingKind::Thermal) {
            judgeHeat(trace_, finding);
        }
        if (kind != FindingKind::Contention && seesOthers() &&
            others_ < scaled(lacked_, kMostOfIt)) {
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
                           "pmset -g"}};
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
        std::vector<std::pair<ProcessId, Nanos>> rivals(rivals_.begin(), rivals_.end());
        std::ranges::sort(rivals, {}, [this](const auto& rival) {
            return std::pair(-rival.second, trace_.catalog.labelOf(rival.first));
        });
        rivals.resize(std::min(rivals.size(), kMostRivals));
        const bool oneStandsOut =
            rivals.front().first && rivals.front().second >= scaled(others_, kMostOfIt);
        const std::string who =
            oneStandsOut ? trace_.catalog.nameOf(rivals.front().first) : "Other processes";
        Finding& finding =
            add(FindingKind::Contention, who + " took " + coresName_ + " from " + subject_.name());
        for (const auto& [process, time] : rivals) {
            if (time >= others_ / 10) {
                finding.evidence.push_back(
                    {fmt::format("{} used {:.1f} {}", trace_.catalog.labelOf(process),
                                 inCores(time), coresName_),
                     range_});
            }
        }
        finding.advice = {
            {"Quit or postpone the other work, or raise the QoS of the work that matters more."}};
        if (oneStandsOut && trace_.catalog[rivals.front().first].pid != kKernelPid) {
            finding.advice.push_back(
                {"Or move " + who + " into the background. Another user's process needs sudo.",
                 record::backgroundCommand(numberOf(trace_.catalog[rivals.front().first].pid))});
        }
    }

    void addConfined() {
        Finding& finding = add(FindingKind::ECoreBound, subject_.name() + " was busy on " +
                                                            subject_.speeds.slowName() + " alone");
        finding.advice = {{"If someone is waiting for this work, raise its QoS: the system keeps "
                           "utility and background work on the slower cores.",
                           "DispatchQueue.global(qos: .userInitiated)"}};
        if (!trace_.hasPriorities) {
            finding.advice.push_back(howToRecordNaps());
        }
    }

    void addUnexplained() {
        Finding& finding = add(FindingKind::CpuDrop,
                               subject_.name() + " lost " + coresName_ + " to no recorded cause");
        if (seesOthers()) {
            finding.evidence.push_back(
                {fmt::format("{:.1f} {} were idle meanwhile", inCores(idle_), coresName_), range_});
        }
        finding.alsoPossible.emplace_back(trace_.thermal.empty()
                                              ? "Heat, Low Power Mode, or Game Mode in another app."
                                              : "Low Power Mode, or Game Mode in another app.");
        finding.advice = {
            {"Record the kernel's own events, which show withheld cores and each process's policy.",
             record::kernelEventsCommand()}};
    }

    Case& subject_;
    const Trace& trace_;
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
    std::map<ProcessId, Nanos> rivals_;
    Nanos others_{};
    Nanos withheld_{};
    Nanos idle_{};
};

} // namespace

void findShortfalls(Case& subject, const Demand& demand) {
    Lack lack(subject, demand);
    subject.clearExplained(lack.share);
    for (const TimeRange range : lack.share.rises(kShortfall)) {
        if (demand.wanting.mean(range) >= kLeastDemand) {
            ShortfallJudge(subject, lack, range).judge();
        }
    }
}

void findHeat(Case& subject) {
    const Trace& trace = subject.trace;
    for (const ThermalSpan& span : trace.thermal) {
        const std::string_view state = trace.catalog.strings[span.state];
        const TimeRange range = span.range.clippedTo(trace.scheduled);
        const auto overlaps = [range](const Finding& other) {
            return other.range.overlaps(range);
        };
        if ((state != "Serious" && state != "Critical") || range.length() < kShortestEpisode ||
            ratio(timesIn(trace, subject.process, range).onCore(), range.length()) < kLeastDemand ||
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
