#include "core/analysis/findings/blind_spots.h"

#include "core/analysis/findings/nap_signature.h"
#include "core/analysis/findings/task_findings.h"
#include "core/analysis/linux_advice.h"
#include "core/analysis/thread_spans.h"
#include "core/base/text.h"
#include "core/record/commands.h"

namespace corelane {
namespace {

/// Why the thread states cannot show a fall. Empty when they can.
std::string whyFallsAreHidden(const Trace& trace) {
    if (!trace.hasThreadStates()) {
        return "The input has no thread states, so a lack of cores cannot be told from a lack of "
               "work.";
    }
    if (trace.scheduled.length() < kShortestEpisode) {
        return "The thread states are too brief to show a slowdown.";
    }
    return {};
}

Advice howToRecordHeat(const Trace& trace) {
    if (trace.threadLaneSource == LaneSource::RawEvents || trace.isFromOtherTools) {
        return {"Watch the thermal pressure while you record.",
                record::powermetricsCommand("thermal")};
    }
    return {
        "Export the thermal table too, and open it with the others.",
        record::exportTableCommand("RECORDING.trace", trace.run, "device-thermal-state-intervals")};
}

} // namespace

Advice howToRecordNaps() {
    return {"Record a System Trace. Activity Monitor adds App Nap to it.",
            record::systemTraceWithNapsCommand()};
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
    if (isOfLinux(trace)) {
        return "Linux has none";
    }
    if (process && recordsNaps(trace, process)) {
        return "Recorded as awake";
    }
    return whyPrioritiesHideNaps(trace).empty() ? "No sign of it in the priorities"
                                                : "Unknown: this recording cannot show it";
}

std::vector<NotChecked> blindSpots(const Trace& trace) {
    constexpr Nanos kShortestForWakeups = 2s;
    const bool onLinux = isOfLinux(trace);
    std::vector<NotChecked> gaps;
    const auto add = [&](FindingKind kind, std::string subject, std::string reason,
                         Advice advice = howToRecordNaps()) {
        const bool isAppleOnly = kind == FindingKind::BackgroundQos || kind == FindingKind::Hang;
        if (onLinux) {
            advice = kind == FindingKind::Thermal
                         ? Advice{"Corelane reads them from macOS only.", ""}
                         : howToRecordLinuxScheduler();
        }
        if (!reason.empty() && !(onLinux && isAppleOnly)) {
            gaps.push_back({std::string(nameOf(kind)), std::move(subject), std::move(reason),
                            std::move(advice)});
        }
    };
    if (trace.thermal.empty()) {
        add(FindingKind::Thermal, "heat",
            "The input has no thermal states, so heat cannot be ruled out.",
            howToRecordHeat(trace));
    }
    const std::string falls = whyFallsAreHidden(trace);
    const std::string alone = trace.processes.size() > 1 ? "" : "The input has only one process.";
    add(FindingKind::Contention, "other processes", falls.empty() ? alone : falls);
    add(FindingKind::BackgroundQos, "background QoS", falls);
    const std::string brief = trace.scheduled.length() < kShortestForWakeups
                                  ? "Sustained wakeups need two seconds of thread states."
                                  : "";
    if (!taskReadingsShowWakeups(trace)) {
        add(FindingKind::Wakeups, "wakeups", trace.hasThreadStates() ? brief : falls);
    }
    const std::string noCalls =
        hasTrack(trace, SpanKind::Call)
            ? ""
            : "The input has no system calls, which tell what threads wait for.";
    add(FindingKind::LockWait, "lock waits", trace.hasThreadStates() ? noCalls : falls);
    if (!hasTrack(trace, SpanKind::Hang) &&
        std::ranges::count(trace.tables, "potential-hangs", &TableInfo::name) == 0) {
        add(FindingKind::Hang, "hangs",
            "The input has no hangs, but only the Hangs instrument records them.",
            {"The Time Profiler template includes it.", record::timeProfileCommand()});
    }
    return gaps;
}

std::vector<NotChecked> groupedByAdvice(const std::vector<NotChecked>& gaps) {
    std::vector<NotChecked> groups;
    for (const NotChecked& gap : gaps) {
        const auto group = std::ranges::find(
            groups, gap.howToRecord.code, [](const NotChecked& g) { return g.howToRecord.code; });
        if (group == groups.end()) {
            groups.push_back(gap);
            continue;
        }
        group->subject += contains(group->subject, gap.subject) ? "" : ", " + gap.subject;
        group->reason += contains(group->reason, gap.reason) ? "" : " " + gap.reason;
    }
    return groups;
}

} // namespace corelane
