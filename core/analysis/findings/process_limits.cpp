#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/detectors.h"
#include "core/analysis/findings/evidence.h"
#include "core/analysis/findings/policy_episodes.h"
#include "core/analysis/findings/qos_record.h"
#include "core/analysis/overview/activity.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// In threads that want a core, on average.
constexpr double kMinBusy = 0.25;

std::string describeRecord(Restriction kind, const PolicyEpisode& episode) {
    constexpr std::array kClamps{"", "a clamp to maintenance QoS", "a clamp to background QoS",
                                 "a clamp to utility QoS"};
    std::string_view what = kind == Restriction::Clamp
                                ? kClamps[indexOf(episode.first.policy.clamp)]
                                : "background policy";
    if (kind == Restriction::Nap) {
        what = episode.first.requestedOnly ? "a request for App Nap" : "App Nap";
    }
    std::string text = fmt::format("{} recorded {} from {}",
                                   episode.first.fromSpindump ? "spindump" : "The kernel", what,
                                   formatRange(episode.range));
    text += episode.startIsRecorded ? "" : ". It had begun before";
    return episode.lifts == 0 ? text
                              : text + ". It lifted briefly " + countOf(episode.lifts, "time");
}

class LimitFinder {
public:
    explicit LimitFinder(Case& subject)
        : subject_(subject),
          trace_(subject.trace),
          process_(subject.process),
          name_(subject.name()) {}

    void run() {
        capped_ = findCapEpisodes(trace_, process_);
        for (const Restriction kind :
             {Restriction::Nap, Restriction::Background, Restriction::Clamp}) {
            for (const PolicyEpisode& episode : policyEpisodes(trace_, process_, kind)) {
                addRecordedPolicy(kind, episode, takeOverlapping(episode.range));
            }
        }
        for (const TimeRange nap : recordedNaps(trace_, process_)) {
            if (!policyIsKnown(trace_, process_, nap)) {
                addRecordedNap(nap, takeOverlapping(nap));
            }
        }
        for (const PolicyEpisode& episode :
             policyEpisodes(trace_, process_, Restriction::AdaptiveDaemon)) {
            subject_.setAside.push_back(episode.range);
            subject_.doubt(FindingKind::BackgroundPolicy, episode.range,
                           fmt::format("{} was in the background from {}, as an adaptive daemon is "
                                       "while nothing waits for it. That may or may not matter.",
                                       trace_.catalog.labelOf(process_),
                                       formatRange(episode.range)),
                           {"If it does, change the ProcessType of its launchd job."});
        }
        for (const CapEpisode& episode : capped_) {
            // Where either record speaks, the threads' own QoS is all that is left.
            if (!policyIsKnown(trace_, process_, episode.range) &&
                qosOfCappedThreads(trace_, process_, episode.range) != QosRecord::Background) {
                isDoubtful(episode.shape) ? addDoubt(episode) : addUnconfirmed(episode);
            }
        }
    }

private:
    bool hasNaps() const { return subject_.survey.platform == Platform::Mac; }

    std::vector<CapEpisode> takeOverlapping(TimeRange range) {
        const auto overlaps = [range](const CapEpisode& episode) {
            return episode.range.overlaps(range);
        };
        std::vector<CapEpisode> taken;
        std::ranges::copy_if(capped_, std::back_inserter(taken), overlaps);
        std::erase_if(capped_, overlaps);
        return taken;
    }

    void addRecordedPolicy(Restriction kind, const PolicyEpisode& episode,
                           const std::vector<CapEpisode>& capped) {
        const TimeRange range = episode.range;
        const TimeRange before = episode.startIsRecorded ? subject_.justBefore(range) : TimeRange();
        Finding& finding =
            add(kind == Restriction::Nap ? FindingKind::AppNap : FindingKind::BackgroundPolicy,
                Certainty::Recorded, range, before);
        finding.evidence = {{describeRecord(kind, episode), range}};
        if (!capped.empty()) {
            gatherEvidence(trace_, capped.front(), finding);
        }
        if (kind == Restriction::Clamp) {
            finding.title = titleOf(finding, "a QoS clamp");
            finding.advice = {
                {"A clamp is set when a process starts, and is inherited. Start it without "
                 "taskpolicy -c, or change the ProcessType of its launchd job."}};
        }
        const std::string source = episode.first.fromSpindump ? "spindump" : "the kernel";
        if (kind == Restriction::Background && !episode.first.fromSpindump &&
            !marksAdaptiveDaemons(trace_)) {
            finding.alsoPossible.emplace_back(
                "It may be an adaptive daemon that nothing waits for, which this system's events "
                "are not known to mark.");
        }
        if (kind != Restriction::Nap && hasNaps()) {
            finding.ruledOut.push_back("App Nap: " + source + " recorded the process as awake");
        } else if (kind == Restriction::Nap && !episode.first.policy.background &&
                   !episode.first.requestedOnly) {
            finding.ruledOut.push_back("Background policy: " + source + " recorded it as off");
        }
    }

    Finding& add(FindingKind kind, Certainty certainty, TimeRange range, TimeRange before) {
        Finding& finding = subject_.add(kind, certainty, range);
        const bool fell = measureEffect(trace_, before, finding);
        const bool busy =
            fell || finding.cost || certainty == Certainty::Inferred ||
            ratio(wantedTime(timesIn(trace_, process_, range)), range.length()) >= kMinBusy;
        finding.standing =
            kind == FindingKind::AppNap || fell ? Standing::Notable : Standing::Routine;
        finding.standing = busy ? finding.standing : Standing::Slight;
        const std::string length = formatDuration(range.length());
        if (kind == FindingKind::AppNap) {
            finding.title = fell || finding.cost
                                ? fmt::format("App Nap slowed {} for {}", name_, length)
                                : fmt::format("{} was in App Nap for {}", name_, length);
            finding.advice = usualAdviceFor(FindingKind::AppNap);
        } else if (kind == FindingKind::BackgroundPolicy) {
            finding.title = titleOf(finding, "background policy");
            finding.advice = adviceAgainstBackgroundPolicy();
        } else {
            finding.title = fmt::format("{} was held at priority 4 for {}", name_, length);
            finding.advice = {adviceAgainstBackgroundPolicy().front()};
            if (hasNaps()) {
                finding.advice.insert(finding.advice.begin(),
                                      usualAdviceFor(FindingKind::AppNap).front());
            }
        }
        return finding;
    }

    /// A process that wanted no CPU was not held back.
    std::string titleOf(const Finding& finding, std::string_view policy) const {
        return fmt::format("{} was {} {} for {}", name_,
                           finding.standing == Standing::Slight ? "under" : "held back by", policy,
                           formatDuration(finding.range.length()));
    }

    std::vector<Advice> adviceAgainstBackgroundPolicy() const {
        if (!hasNaps()) {
            return {{"Do this work while the app is in front, or expect it to be slow."}};
        }
        return adviceToLeaveBackground(trace_.catalog[process_].pid);
    }

    /// Activity Monitor looks about once a second, so priorities that agree give the better edges.
    void addRecordedNap(TimeRange nap, const std::vector<CapEpisode>& episodes) {
        constexpr Nanos kTwoReadings = 2s;
        TimeRange range = nap;
        TimeRange before{std::max(nap.start - kTwoReadings, 0ns), nap.start};
        if (!episodes.empty() &&
            std::chrono::abs(episodes.front().range.start - nap.start) < kTwoReadings) {
            range.start = episodes.front().range.start;
            before = episodes.front().before;
        }
        if (!episodes.empty() &&
            std::chrono::abs(episodes.back().range.end - nap.end) < kTwoReadings) {
            range.end = episodes.back().range.end;
        }
        Finding& finding = add(FindingKind::AppNap, Certainty::Recorded, range, before);
        finding.evidence = {{"Activity Monitor recorded App Nap from " + formatRange(nap), nap}};
        if (!episodes.empty()) {
            gatherEvidence(trace_, episodes.front(), finding);
        }
    }

    static std::string_view whyDoubtful(CapShape shape) {
        switch (shape) {
        case CapShape::MainThreadUnseen:
            return "its main thread was not seen to run, so that may be their own background QoS";
        case CapShape::Flipping:
            return "it keeps going up and down, as a background daemon does";
        case CapShape::Gradual:
            return "it came down step by step, as priority decay does";
        default:
            return "it did too little to tell a cap from a daemon's usual priority";
        }
    }

    void addDoubt(const CapEpisode& episode) {
        subject_.setAside.push_back(episode.range);
        const std::string reason =
            fmt::format("The active threads of {} were at priority 4 from {}, but {}.",
                        trace_.catalog.labelOf(process_), formatRange(episode.range),
                        whyDoubtful(episode.shape));
        for (const FindingKind kind : {FindingKind::AppNap, FindingKind::BackgroundPolicy,
                                       FindingKind::PriorityCapped, FindingKind::BackgroundQos}) {
            if (kind != FindingKind::AppNap ||
                !recordedAwakeWithin(trace_, process_, episode.range)) {
                subject_.doubt(kind, episode.range, reason, howToRecordScheduler(trace_));
            }
        }
    }

    void addUnconfirmed(const CapEpisode& episode) {
        const bool awake = recordedAwakeWithin(trace_, process_, episode.range);
        const bool isNap = episode.shape == CapShape::Fall && hasNaps();
        const FindingKind kind = awake
                                     ? FindingKind::BackgroundPolicy
                                     : (isNap ? FindingKind::AppNap : FindingKind::PriorityCapped);
        Finding& finding = add(kind, Certainty::Inferred, episode.range, episode.before);
        gatherEvidence(trace_, episode, finding);
        finding.standing = episode.mayBeDaemon ? Standing::Routine : finding.standing;
        if (awake) {
            if (hasNaps()) {
                finding.ruledOut.emplace_back(
                    "App Nap: Activity Monitor recorded the process as awake");
            }
            return;
        }
        if (hasNaps()) {
            finding.alsoPossible.emplace_back(
                isNap ? "Background policy (taskpolicy -b) caps a whole process in the same way. "
                        "Adding the Activity Monitor instrument tells the two apart."
                      : "The cause is App Nap or background policy (taskpolicy -b). Adding the "
                        "Activity Monitor instrument tells the two apart.");
        }
        for (const FindingKind cause : {FindingKind::AppNap, FindingKind::BackgroundPolicy}) {
            subject_.doubt(cause, episode.range,
                           name_ + " was held at priority 4, and priorities alone do not say why.",
                           howToRecordScheduler(trace_));
        }
    }

    Case& subject_;
    const Trace& trace_;
    ProcessId process_;
    std::string name_;
    /// Those that no record has explained yet.
    std::vector<CapEpisode> capped_;
};

} // namespace

void findProcessLimits(Case& subject) {
    LimitFinder(subject).run();
}

} // namespace corelane
