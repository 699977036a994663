#include "core/analysis/findings/coverage.h"

#include "core/analysis/findings/evidence.h"
#include "core/analysis/overview/activity.h"
#include "core/analysis/overview/frames.h"
#include "core/analysis/overview/launch.h"
#include "core/analysis/overview/memory.h"
#include "core/analysis/overview/thermal.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/record/commands.h"

#include <fmt/format.h>

namespace corelane {
namespace {

Nanos timeInLanes(const Trace& trace, ProcessId process, TimeRange range) {
    Nanos longest = 0ns;
    for (const ThreadId thread : trace.threadsOf[process]) {
        const ThreadLane& lane = trace.threadLanes[thread];
        if (lane.empty()) {
            continue;
        }
        // Samples say nothing of a thread between them, but would have caught it on a core.
        const ThreadTimes times(lane.shares(range));
        longest = std::max(longest, trace.hasThreadStates()
                                        ? wantedTime(times) + times.in(ThreadState::Blocked) +
                                              times.in(ThreadState::Idle)
                                        : range.length());
    }
    return longest;
}

} // namespace

Advice howToRecordScheduler(const Trace& trace) {
    switch (platformOf(trace)) {
    case Platform::Linux:
        return {"Record the scheduler and the system calls with perf, while the program is slow.",
                record::perfSchedulerCommand()};
    case Platform::AppleDevice:
        return {"Record a System Trace of the device.",
                record::onDevice(record::systemTraceCommand())};
    default:
        return {"Record a System Trace. Activity Monitor adds App Nap to it.",
                record::systemTraceWithNapsCommand()};
    }
}

Coverage::Coverage(const Trace& trace, ProcessId process, TimeRange range)
    : trace_(trace),
      process_(process),
      range_(range.clippedTo({0ns, trace.duration.value_or(0ns)})),
      inLanes_(trace.scheduledTimeIn(range_)) {
    if (process) {
        inLanes_ =
            std::min(inLanes_, timeInLanes(trace, process, range_.clippedTo(trace.scheduled)));
    }
}

Covered Coverage::of(Need need) const {
    const std::string noStates = fmt::format("The input has no timeline of thread states{}.",
                                             trace_.hasPriorities ? "" : " or priorities");
    switch (need) {
    case Need::ThreadStates:
        return ofLanes("thread states", trace_.hasThreadStates(), noStates);
    case Need::Preemptions:
        return ofLanes("thread states", trace_.hasPreemptions(),
                       trace_.hasThreadStates() ? "The context-switch table omits most preemptions."
                                                : noStates);
    case Need::Priorities:
        return ofLanes("thread priorities", trace_.hasPriorities,
                       trace_.hasThreadStates() ? "The input has no thread priorities." : noStates);
    case Need::CoreKinds:
        return ofCoreKinds();
    case Need::Calls:
        return ofCalls();
    case Need::Policy:
    case Need::NapRecord:
        return ofPolicy(need == Need::NapRecord);
    case Need::ThermalStates:
    case Need::NominalHeat:
        return ofHeat(need == Need::NominalHeat);
    case Need::TaskCpu:
    case Need::TaskWakeups:
        return ofTasks(need == Need::TaskWakeups);
    case Need::Hangs:
        return ofHangs();
    default:
        return ofSpecialRecord(need);
    }
}

Covered Coverage::ofSpecialRecord(Need need) const {
    const auto covered = [this](bool isRecorded, std::string_view what, Advice advice) {
        if (platformOf(trace_) == Platform::AppleDevice && advice.code.starts_with("xcrun")) {
            advice.code = record::onDevice(advice.code);
        }
        return Covered{isRecorded ? range_.length() : 0ns, what,
                       fmt::format("The input has no {}.", what), std::move(advice)};
    };
    const auto hasTable = [this](std::string_view name) {
        return std::ranges::count(trace_.tables, name, &TableInfo::name) > 0;
    };
    const Advice spindump{"A spindump shows what every thread waits for.",
                          record::spindumpCommand()};
    switch (need) {
    case Need::RunLoop: {
        Covered loop = ofHangs();
        loop.what = "run-loop events";
        loop.length = busyTurns(trace_).contains(process_) ? range_.length() : 0ns;
        return loop;
    }
    case Need::LockHolders:
        return covered(hasTable("spindump") && !samplesLackStates(trace_), "holders of locks",
                       spindump);
    case Need::WaitingStacks:
        return covered(hasSamplesIn(trace_, SampleSet::Waiting), "stacks of waiting threads",
                       spindump);
    case Need::Hitches:
        return covered(recordsHitches(trace_), "hitches",
                       {"The Animation Hitches template records them.",
                        record::templateCommand("Animation Hitches")});
    case Need::LaunchPhases: {
        const std::optional<Launch> launch = launchOf(trace_, process_);
        Covered phases =
            covered(false, "launch up to a first frame",
                    {"The App Launch template records one.", record::appLaunchCommand()});
        phases.length =
            launch && launch->drawsFrame ? launch->range.clippedTo(range_).length() : 0ns;
        return phases;
    }
    case Need::Footprints: {
        const std::vector<Footprint> readings = footprintsOf(trace_, process_, range_);
        Covered memory = covered(
            false, "footprints",
            {"Activity Monitor records them.", record::templateCommand("Activity Monitor")});
        memory.length = readings.empty() ? 0ns : readings.back().time - readings.front().time;
        return memory;
    }
    case Need::Leaks:
        return covered(false, "list of leaks",
                       {"Record with the Leaks template, and export the details of its track."});
    default:
        return covered(false, "report of a limit",
                       {"The system writes one to /Library/Logs/DiagnosticReports when a process "
                        "exceeds it."});
    }
}

Covered Coverage::ofLanes(std::string_view what, bool recorded, std::string whyNone) const {
    Covered covered{0ns, what, std::move(whyNone), howToRecordScheduler(trace_)};
    if (!recorded) {
        return covered;
    }
    if (trace_.lanesAreCutOff) {
        covered.whyNone = "The scheduler's table is cut off, so any of its rows may be missing.";
        covered.howToRecord = {"Export or copy the recording again."};
    } else if (trace_.scheduledTimeIn(range_) == 0ns) {
        covered.whyNone = fmt::format("The input has no {} in this range.", what);
    } else {
        covered.length = inLanes_;
        covered.whyNone = process_ ? fmt::format("The input has no {} of {}.", what, name()) : "";
    }
    return covered;
}

Covered Coverage::ofCalls() const {
    Covered covered = ofLanes("system calls", hasTrack(trace_, SpanKind::Call),
                              "The input has no system calls, which tell what threads wait for.");
    if (covered.length == 0ns && isTableOfInstruments(trace_.threadLaneSource)) {
        covered.howToRecord.text = "A System Trace has the table syscall.";
    }
    return covered;
}

Covered Coverage::ofCoreKinds() const {
    const bool hasCores = trace_.threadLaneSource != LaneSource::None && !trace_.cores.empty();
    Covered covered = ofLanes(trace_.hasScheduling() ? "thread states" : "samples", hasCores,
                              "The input does not say on which cores threads ran.");
    const bool hasKinds = std::ranges::all_of(trace_.cores, [this](CoreId core) {
        return trace_.catalog[core].kind.tier() != CoreTier::Unknown;
    });
    if (covered.length > 0ns && !hasKinds) {
        return {0ns,
                covered.what,
                "The input does not say which cores are P and which are E.",
                {"Give their kinds with --cores, or in the window."}};
    }
    return covered;
}

Covered Coverage::ofPolicy(bool orMonitor) const {
    const auto coveredOf = [&](ProcessId process) {
        Nanos policy = 0ns;
        for (const PolicySpan& span : trace_.policies[process]) {
            policy +=
                span.requestedOnly && !orMonitor ? 0ns : span.range.clippedTo(range_).length();
        }
        const Nanos monitor = orMonitor ? timeWithNapRecord(trace_, process, range_) : 0ns;
        return Covered{std::max(policy, monitor),
                       policy >= monitor ? "recorded policy" : "Activity Monitor's readings"};
    };
    if (process_) {
        return coveredOf(process_);
    }
    // Of the whole machine, it is known only if it is of every process.
    Covered longest;
    for (const ProcessId process : trace_.processes) {
        const Covered covered = coveredOf(process);
        if (covered.length == 0ns && trace_.catalog[process].pid != kKernelPid) {
            return {};
        }
        longest = covered.length > longest.length ? covered : longest;
    }
    return longest;
}

Covered Coverage::ofHeat(bool onlyNominal) const {
    const HeatRecord heat = heatIn(trace_, range_);
    Covered covered{heat.nominal + heat.raised, "thermal states",
                    "The input has no thermal states."};
    if (heat.raised > 0ns) {
        covered.suspicion = fmt::format("The thermal state was as high as {}, and raised for {}",
                                        heat.worst, formatDuration(heat.raised));
    } else if (!thermalPeriods(trace_).empty()) {
        covered.whyNone = "The thermal state is unknown.";
    }
    if (onlyNominal && heat.raised > 0ns) {
        covered.length = 0ns;
    }
    if (const Platform platform = platformOf(trace_); platform == Platform::Linux) {
        covered.howToRecord = {"Corelane reads them only from Apple's tools."};
    } else if (platform == Platform::Mac &&
               (trace_.threadLaneSource == LaneSource::RawEvents || trace_.isFromOtherTools)) {
        covered.howToRecord = {"Watch the thermal pressure while you record.",
                               record::powermetricsCommand("thermal")};
    } else {
        covered.howToRecord = {"A System Trace has the table device-thermal-state-intervals.",
                               howToRecordScheduler(trace_).code};
    }
    return covered;
}

/// powermetrics lists only the active processes, so an interval covers those that it omits too.
Covered Coverage::ofTasks(bool withWakeups) const {
    const DataTable* tasks = trace_.findTable(kPowerTasks.name);
    Covered covered{0ns,
                    "powermetrics' readings",
                    "",
                    {"Record for longer.", record::powermetricsCommand("tasks,thermal")}};
    if (trace_.hasRowsOf(kPowerTasks.name) &&
        (!withWakeups || !tasks->at(0, kPowerTasks["wakeups"]).isAbsent())) {
        covered.length = tasks->extent().clippedTo(range_).length();
    }
    return covered;
}

Covered Coverage::ofHangs() const {
    const std::string command = record::timeProfileCommand();
    Covered covered{
        0ns,
        "Instruments' record of hangs",
        "The input has no table of hangs.",
        {"The Time Profiler template records one, from Xcode 14 on.",
         platformOf(trace_) == Platform::AppleDevice ? record::onDevice(command) : command}};
    const auto table = std::ranges::find(trace_.tables, "potential-hangs", &TableInfo::name);
    if (table == trace_.tables.end() || !table->used) {
        const bool isReported = std::ranges::any_of(trace_.tracks, [this](const SpanTrack& track) {
            return track.key.kind == SpanKind::Hang && track.key.process == process_;
        });
        return isReported ? Covered{range_.length(), "the system's report", "", covered.howToRecord}
                          : covered;
    }
    if (process_ && trace_.info.target && process_ != trace_.info.target) {
        covered.whyNone = "Hangs are recorded only for " +
                          trace_.catalog.labelOf(trace_.info.target) + ", the target.";
    } else {
        covered.length = range_.length();
    }
    return covered;
}

std::pair<std::string, Advice> Coverage::explainShortage(const Covered& covered,
                                                         Nanos needed) const {
    if (range_.length() < needed && trace_.duration >= needed) {
        return {"The selected range of " + formatDuration(range_.length()) + " is too short.",
                {"Select more time."}};
    }
    const Nanos kept = covered.length == inLanes_ ? trace_.scheduledTimeIn(range_) : covered.length;
    if (kept >= needed) {
        return {fmt::format("{} is recorded for only {}, which is too short.", name(),
                            formatDuration(covered.length)),
                {"Record it for longer.", covered.howToRecord.code}};
    }
    return {fmt::format("The recording kept only {}, which is too short.", formatDuration(kept)),
            {isTableOfInstruments(trace_.threadLaneSource)
                 ? "Instruments keeps only the end of the scheduler's events, unless its "
                   "window is as long as the recording."
                 : "Record for longer.",
             covered.howToRecord.code}};
}

} // namespace corelane
