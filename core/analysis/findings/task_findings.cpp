#include "core/analysis/findings/detectors.h"
#include "core/analysis/findings/evidence.h"
#include "core/analysis/overview/task_use.h"
#include "core/analysis/overview/thermal.h"
#include "core/base/text.h"
#include "core/record/commands.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// The same limits as for wakeups in thread states.
constexpr double kManyWakeups = 150;
constexpr Nanos kSustained = 2s;
constexpr Nanos kLongestDip = 500ms;
/// In cores.
constexpr double kMaxBusyForWakeups = 1;
constexpr double kMinBusyForHeat = 0.5;
constexpr int kNapTimerTier = 5;

using Readings = std::vector<RowRef>;

TaskUse useIn(const Readings& readings, TimeRange range) {
    TaskUse use;
    auto reading = std::ranges::partition_point(
        readings, [range](const RowRef& row) { return intervalOf(row).end <= range.start; });
    for (; reading != readings.end() && intervalOf(*reading).start < range.end; ++reading) {
        use.add(*reading, range);
    }
    return use;
}

template <class Test>
std::vector<TimeRange> stretchesWhere(const Readings& readings, Test holds) {
    std::vector<TimeRange> stretches;
    for (const RowRef& reading : readings) {
        if (!holds(reading)) {
            continue;
        }
        if (!stretches.empty() && intervalOf(reading).start - stretches.back().end < kLongestDip) {
            stretches.back().end = intervalOf(reading).end;
        } else {
            stretches.push_back(intervalOf(reading));
        }
    }
    return stretches;
}

bool isReported(const Case& subject, FindingKind kind, TimeRange range) {
    return std::ranges::any_of(subject.findings, [&](const Finding& finding) {
        return finding.kind == kind && finding.range.overlaps(range);
    });
}

/// Beside a recording, that says which process matters. Alone, powermetrics is about them all.
Standing standingIn(const Trace& trace) {
    return trace.info.target || trace.hasThreadStates() ? Standing::Routine : Standing::Notable;
}

void addWakeups(Case& subject, const Readings& readings, TimeRange range) {
    const TaskUse use = useIn(readings, range);
    const double rate = use.interruptWakeups.value().value_or(0);
    const double cores = ratio(use.cpu, range.length());
    if (range.length() < kSustained || rate <= kManyWakeups || cores >= kMaxBusyForWakeups ||
        isReported(subject, FindingKind::Wakeups, range)) {
        return;
    }
    Finding& finding = subject.add(FindingKind::Wakeups, Certainty::Recorded, range);
    finding.title = fmt::format("{} woke {} times a second for {}", subject.name(),
                                formatReading(rate, ""), formatDuration(range.length()));
    finding.cost = use.cpu;
    finding.effect = "Waking a core that often costs energy.";
    finding.evidence = {
        {"powermetrics counted " + formatReading(rate, "") + " interrupt wakeups a second", range}};
    if (const std::optional<double> fromIdle = use.idleWakeups.value(); fromIdle > 0) {
        finding.evidence.push_back(
            {formatReading(*fromIdle, "") + " a second woke the whole package from idle", range});
    }
    if (const std::optional<double> impact = use.energyImpact.value()) {
        finding.evidence.push_back({"Its energy impact was " + formatReading(*impact, ""), range});
    }
    finding.ruledOut = {"Heavy work: it used " + formatPercent(cores) + " of a core"};
    finding.advice = {{"Wait for events instead of polling, and give timers a tolerance. A System "
                       "Trace shows who wakes whom.",
                       howToRecordScheduler(subject.trace).code}};
    finding.standing = standingIn(subject.trace);
}

void addHeat(Case& subject, const Readings& readings, const ThermalPeriod& span) {
    const std::string_view level = subject.trace.catalog.strings[span.state];
    const bool isHot = level == "Heavy" || level == "Trapping" || level == "Sleeping" ||
                       level == "Serious" || level == "Critical";
    if (!isHot || isReported(subject, FindingKind::Thermal, span.range)) {
        return;
    }
    const double cores = ratio(useIn(readings, span.range).cpu, span.range.length());
    if (cores < kMinBusyForHeat) {
        return;
    }
    Finding& finding = subject.add(FindingKind::Thermal, Certainty::Inferred, span.range);
    finding.title = fmt::format("{} ran on a hot machine for {}", subject.name(),
                                formatDuration(span.range.length()));
    finding.effect =
        "The system lowers the cores' frequency in this state. The frequency counters, "
        "if they were recorded, show how far.";
    finding.evidence = {{"The thermal pressure was " + std::string(level), span.range},
                        {"It used " + formatPercent(cores) + " of a core", span.range}};
    finding.advice = adviceAgainstHeat();
    finding.standing = standingIn(subject.trace);
}

void addTimerHint(Case& subject, TimeRange range) {
    for (Finding& finding : subject.findings) {
        const bool mayBeNap = finding.kind == FindingKind::AppNap ||
                              finding.kind == FindingKind::PriorityCapped ||
                              finding.kind == FindingKind::ECoreBound;
        if (mayBeNap && finding.range.overlaps(range)) {
            finding.evidence.push_back(
                {"A hint, not proof: powermetrics saw its timers at tier 5, as App Nap sets them",
                 range.clippedTo(finding.range)});
        }
    }
    if (Coverage(subject.trace, subject.process, range).of(Need::NapRecord).length == 0ns) {
        subject.doubt(
            FindingKind::AppNap, range,
            "A hint, not proof: powermetrics saw the timers of " +
                subject.trace.catalog.labelOf(subject.process) +
                " at tier 5, as App Nap sets them.",
            {"A spindump records App Nap for every process.", record::spindumpOfAllCommand()});
    }
}

bool hasSlowedTimers(const RowRef& reading) {
    return reading[kPowerTasks["latency-tier"]].number() == kNapTimerTier;
}

} // namespace

void findInTaskReadings(Case& subject) {
    const Readings readings = taskReadingsOf(subject.trace, subject.process);
    // A negative pid stands for all the processes that exited.
    if (readings.empty() || numberOf(subject.trace.catalog[subject.process].pid) < 0) {
        return;
    }
    const auto wakesOften = [](const RowRef& reading) {
        return reading[kPowerTasks["wakeups"]].number() > kManyWakeups;
    };
    for (const TimeRange range : stretchesWhere(readings, wakesOften)) {
        addWakeups(subject, readings, range);
    }
    for (const ThermalPeriod& span : thermalPeriods(subject.trace)) {
        addHeat(subject, readings, span);
    }
    for (const TimeRange range : stretchesWhere(readings, hasSlowedTimers)) {
        addTimerHint(subject, range);
    }
}

} // namespace corelane
