#include "core/analysis/app_nap.h"

#include "core/analysis/activity.h"
#include "core/analysis/nap_evidence.h"
#include "core/analysis/policy_episodes.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

std::vector<Advice> adviceAgainstNaps() {
    return {
        {"Hold an activity during the work. Keep the token, and pass it to endActivity when the "
         "work is done. Raising QoS or thread priority does not help: the cap is on the process.",
         "let token = ProcessInfo.processInfo.beginActivity(options: "
         ".userInitiatedAllowingIdleSystemSleep, reason: \"Long computation\")"},
        {"To confirm it first, keep the window in front, or run this and relaunch.",
         "defaults write BUNDLE_ID NSAppSleepDisabled -bool YES"}};
}

std::string describeRecord(Restriction kind, const PolicyEpisode& episode) {
    std::string_view what = kind == Restriction::Clamp ? "a QoS clamp" : "background policy";
    if (kind == Restriction::Nap) {
        what = episode.first.requestedOnly ? "a request for App Nap" : "App Nap";
    }
    std::string text =
        fmt::format("The kernel recorded {} from {}", what, formatRange(episode.range));
    text += episode.startIsRecorded ? "" : ". It had begun before";
    return episode.lifts == 0 ? text
                              : text + ". It lifted briefly " + countOf(episode.lifts, "time");
}

class NapFinder {
public:
    NapFinder(const Trace& trace, ProcessId process)
        : trace_(trace), process_(process), name_(trace.catalog.nameOf(process)) {}

    NapReport run() {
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
        for (const CapEpisode& episode : capped_) {
            if (!policyIsKnown(trace_, process_, episode.range)) {
                isDoubtful(episode.shape) ? addDoubt(episode) : addUnconfirmed(episode);
            }
        }
        std::ranges::sort(report_.findings, {}, [](const Finding& f) { return f.range.start; });
        return std::move(report_);
    }

private:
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
        const Nanos lastEnd = report_.findings.empty() ? 0ns : report_.findings.back().range.end;
        const Nanos freeSince = std::max(range.start - 1s, lastEnd <= range.start ? lastEnd : 0ns);
        const TimeRange before =
            episode.startIsRecorded ? TimeRange{freeSince, range.start} : TimeRange();
        Finding& finding =
            add(kind == Restriction::Nap ? FindingKind::AppNap : FindingKind::BackgroundPolicy,
                Certainty::Recorded, range, before);
        finding.evidence = {{describeRecord(kind, episode), range}};
        if (!capped.empty()) {
            gatherEvidence(trace_, capped.front(), finding);
        }
        if (kind == Restriction::Clamp) {
            finding.title = fmt::format("A QoS clamp held {} back for {}", name_,
                                        formatDuration(range.length()));
            finding.advice = {
                {"A clamp is set when a process starts, and is inherited. Start it without "
                 "taskpolicy -c, or change the ProcessType of its launchd job."}};
        }
        if (kind != Restriction::Nap) {
            finding.ruledOut.emplace_back("App Nap: the kernel recorded the process as awake");
        } else if (!episode.first.policy.background && !episode.first.requestedOnly) {
            finding.ruledOut.emplace_back("Background policy: the kernel recorded it as off");
        }
    }

    Finding& add(FindingKind kind, Certainty certainty, TimeRange range, TimeRange before) {
        Finding& finding = report_.findings.emplace_back(Finding{kind, certainty, process_, range});
        measureEffect(trace_, before, finding);
        const std::string length = formatDuration(range.length());
        if (kind == FindingKind::AppNap) {
            finding.title = finding.cost > 0ns
                                ? fmt::format("App Nap slowed {} for {}", name_, length)
                                : fmt::format("{} was in App Nap for {}", name_, length);
            finding.advice = adviceAgainstNaps();
        } else if (kind == FindingKind::BackgroundPolicy) {
            finding.title = fmt::format("Background policy held {} back for {}", name_, length);
            finding.advice = {adviceAgainstBackgroundPolicy()};
        } else {
            finding.title = fmt::format("{} was held at priority 4 for {}", name_, length);
            finding.advice = {adviceAgainstNaps().front(), adviceAgainstBackgroundPolicy()};
        }
        return finding;
    }

    Advice adviceAgainstBackgroundPolicy() const {
        return {"If the process runs under background policy, lift it with this command, or change "
                "the ProcessType of its launchd job.",
                fmt::format("taskpolicy -B -p {}", numberOf(trace_.catalog[process_].pid))};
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

    /// Once for each process.
    void addDoubt(const CapEpisode& episode) {
        if (!report_.doubts.empty() || recordedAwakeWithin(trace_, process_, episode.range)) {
            return;
        }
        std::string_view but =
            "its main thread was not seen to run, so that may be their own background QoS";
        if (episode.shape != CapShape::MainThreadUnseen) {
            but = episode.shape == CapShape::Flipping
                      ? "it keeps going up and down, as a background daemon does"
                      : "it came down step by step, as priority decay does";
        }
        report_.doubts.push_back(
            {"app-nap", "App Nap",
             fmt::format("The busy threads of {} were at priority 4 from {}, but {}.",
                         trace_.catalog.labelOf(process_), formatRange(episode.range), but),
             howToRecordNaps()});
    }

    void addUnconfirmed(const CapEpisode& episode) {
        const bool awake = recordedAwakeWithin(trace_, process_, episode.range);
        const bool fell = episode.shape == CapShape::Fall;
        const FindingKind kind = awake ? FindingKind::BackgroundPolicy
                                       : (fell ? FindingKind::AppNap : FindingKind::PriorityCapped);
        Finding& finding = add(kind, Certainty::Inferred, episode.range, episode.before);
        gatherEvidence(trace_, episode, finding);
        if (awake) {
            finding.ruledOut.emplace_back(
                "App Nap: Activity Monitor recorded the process as awake");
        } else {
            finding.alsoPossible.emplace_back(
                fell ? "Background policy (taskpolicy -b) caps a whole process in the same way. "
                       "Adding the Activity Monitor instrument tells the two apart."
                     : "The cause is App Nap or background policy (taskpolicy -b). Adding the "
                       "Activity Monitor instrument tells the two apart.");
        }
    }

    const Trace& trace_;
    ProcessId process_;
    std::string name_;
    /// Those that no record has explained yet.
    std::vector<CapEpisode> capped_;
    NapReport report_;
};

} // namespace

NapReport findNaps(const Trace& trace, ProcessId process) {
    return NapFinder(trace, process).run();
}

bool recordsNaps(const Trace& trace, ProcessId process) {
    return !trace.policies[process].empty() ||
           std::ranges::any_of(trace.activity[process], [](const ActivityReading& reading) {
               return reading.napping.has_value();
           });
}

std::string whyPrioritiesHideNaps(const Trace& trace) {
    if (!trace.hasPriorities) {
        return "App Nap shows only in thread priorities, policy events or Activity Monitor's "
               "record.";
    }
    if (trace.lanesAreCutOff) {
        return "The scheduler's table is cut off, so a nap may be missing from it.";
    }
    if (trace.scheduled.length() < kShortestBefore + kShortestEpisode) {
        return "The scheduler's record covers only " + formatDuration(trace.scheduled.length()) +
               ", which is too short to infer a nap from.";
    }
    return {};
}

std::string describeLackOfNaps(const Trace& trace, ProcessId process) {
    if (process && recordsNaps(trace, process)) {
        return "Recorded as awake";
    }
    return whyPrioritiesHideNaps(trace).empty() ? "No sign of it in the priorities"
                                                : "Unknown: this recording cannot show it";
}

Advice howToRecordNaps() {
    return {"Record the scheduler together with Activity Monitor.",
            "xcrun xctrace record --template 'System Trace' --instrument 'Activity Monitor' "
            "--time-limit 5s --attach PID"};
}

} // namespace corelane
