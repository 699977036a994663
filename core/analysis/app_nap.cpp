#include "core/analysis/app_nap.h"

#include "core/analysis/activity.h"
#include "core/analysis/nap_evidence.h"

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

class NapFinder {
public:
    NapFinder(const Trace& trace, ProcessId process)
        : trace_(trace), process_(process), name_(trace.catalog.nameOf(process)) {}

    NapReport run() {
        const std::vector<TimeRange> recorded = recordedNaps(trace_, process_);
        for (const CapEpisode& episode : findCapEpisodes(trace_, process_)) {
            const auto confirming = std::ranges::find_if(
                recorded, [&episode](TimeRange nap) { return nap.overlaps(episode.range); });
            if (confirming != recorded.end()) {
                addConfirmedNap(episode, *confirming);
            } else {
                addUnconfirmed(episode);
            }
        }
        const std::vector<Finding> withExactEdges = report_.findings;
        for (const TimeRange nap : recorded) {
            const auto covers = [nap](const Finding& finding) {
                return finding.range.overlaps(nap);
            };
            if (std::ranges::none_of(withExactEdges, covers)) {
                addRecordedNap(nap);
            }
        }
        std::ranges::sort(report_.findings, {}, [](const Finding& f) { return f.range.start; });
        return std::move(report_);
    }

private:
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

    static Evidence recordedEvidence(TimeRange nap) {
        return {"Activity Monitor recorded App Nap from " + formatRange(nap), nap};
    }

    void addRecordedNap(TimeRange nap) {
        constexpr Nanos kTwoReadings = 2s;
        const TimeRange before{std::max(nap.start - kTwoReadings, 0ns), nap.start};
        add(FindingKind::AppNap, Certainty::Recorded, nap, before).evidence = {
            recordedEvidence(nap)};
    }

    /// Activity Monitor looks about once a second, so the priorities give the better edges.
    void addConfirmedNap(const CapEpisode& episode, TimeRange recorded) {
        Finding& finding =
            add(FindingKind::AppNap, Certainty::Recorded, episode.range, episode.before);
        finding.evidence = {recordedEvidence(recorded)};
        gatherEvidence(trace_, episode, finding);
    }

    void addUnconfirmed(const CapEpisode& episode) {
        if (episode.shape == CapShape::FallWithoutMainThread) {
            report_.doubts.push_back(
                {"app-nap", "App Nap",
                 fmt::format("The busy threads of {} fell to priority 4 at {}, but its main thread "
                             "never ran then, so App Nap cannot be told from background QoS.",
                             name_, formatTime(episode.range.start)),
                 howToRecordNaps()});
            return;
        }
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
    NapReport report_;
};

} // namespace

NapReport findNaps(const Trace& trace, ProcessId process) {
    return NapFinder(trace, process).run();
}

Advice howToRecordNaps() {
    return {"Record the scheduler together with Activity Monitor.",
            "xcrun xctrace record --template 'System Trace' --instrument 'Activity Monitor' "
            "--time-limit 5s --attach PID"};
}

} // namespace corelane
