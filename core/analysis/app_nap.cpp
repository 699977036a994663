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
        std::vector<CapEpisode> episodes = findCapEpisodes(trace_, process_);
        for (const TimeRange nap : recordedNaps(trace_, process_)) {
            const auto others = std::stable_partition(
                episodes.begin(), episodes.end(),
                [nap](const CapEpisode& episode) { return episode.range.overlaps(nap); });
            addRecordedNap(nap, {episodes.begin(), others});
            episodes.erase(episodes.begin(), others);
        }
        for (const CapEpisode& episode : episodes) {
            isDoubtful(episode.shape) ? addDoubt(episode) : addUnconfirmed(episode);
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
