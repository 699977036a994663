#include "core/analysis/reports/reports.h"

#include "core/analysis/overview/frames.h"
#include "core/analysis/overview/launch.h"
#include "core/analysis/overview/memory.h"
#include "core/analysis/reports/explanation.h"
#include "core/analysis/reports/images.h"
#include "core/analysis/reports/intervals.h"
#include "core/analysis/reports/tool_reports.h"
#include "core/analysis/threads/thread_spans.h"

namespace corelane {
namespace {

Report hotReport(const Trace& trace, const Selection& selection) {
    Report report;
    for (const bool kernelOnly : {false, true}) {
        for (const bool byModule : {false, true}) {
            report.push_back(hotFunctions(trace, selection, {byModule, kernelOnly}));
        }
    }
    return report;
}

bool hasSamples(const Trace& trace) {
    return !trace.samples.empty();
}

bool hasStates(const Trace& trace) {
    return trace.hasThreadStates();
}

bool hasPreemptions(const Trace& trace) {
    return trace.hasPreemptions();
}

bool hasCalls(const Trace& trace) {
    return std::ranges::any_of(
        std::array{SpanKind::Call, SpanKind::Fault, SpanKind::Disk, SpanKind::ProcessEvent},
        [&trace](SpanKind kind) { return hasTrack(trace, kind); });
}

bool hasResources(const Trace& trace) {
    return trace.hasScheduling() || trace.hasBusyTimes() || hasTrack(trace, SpanKind::Fault) ||
           hasTrack(trace, SpanKind::Disk) || hasTrack(trace, SpanKind::Call);
}

bool hasCoreKinds(const Trace& trace) {
    return trace.threadLaneSource != LaneSource::None &&
           std::ranges::any_of(trace.cores,
                               [&trace](CoreId core) { return trace.catalog[core].kind.known(); });
}

bool hasImages(const Trace& trace) {
    return !trace.images.empty() || trace.catalog.stacks.imageCount() > 0;
}

constexpr std::array kKinds{
    ReportKind{"", "Top", "", hotReport, hasSamples},
    ReportKind{"states", "States", "What each thread's time went to", statesReport, hasStates},
    ReportKind{"preemptions", "Preemptions", "Who lost a core, to whom, and why", preemptionsReport,
               hasPreemptions},
    ReportKind{"wakeups", "Wakeups", "Who woke whom, and how often", wakeupsReport, hasStates},
    ReportKind{"syscalls", "Calls", "System calls, faults, disk transfers, starts and exits",
               callsReport, hasCalls},
    ReportKind{"resources", "Resources", "Utilisation, saturation and errors", resourcesReport,
               hasResources},
    ReportKind{"residency", "Residency", "Time on each kind of core", residencyReport,
               hasCoreKinds},
    ReportKind{"images", "Images", "The binaries of each process, and where they lay", imagesReport,
               hasImages},
    ReportKind{"", "Explain", "", explainReport,
               [](const Trace&) {
                   return false;
               }},
    ReportKind{"", "Intervals", "", signpostsReport, hasSignposts, true},
    ReportKind{"launch", "Launch", "The phases of a launch, and its slowest libraries",
               launchReport, hasLaunch, true},
    ReportKind{"hitches", "Frames", "Hitches, the worst first, and frames per second",
               hitchesReport, hasFrames, true},
    ReportKind{"memory", "Memory", "Footprints, and leaks and live bytes by owner", memoryReport,
               hasMemory, true},
    ReportKind{"power", "Power", "The tasks and counters of powermetrics", powerReport, hasPower,
               true},
    ReportKind{"call-counts", "Call counts", "System calls that a tool only counted",
               callTotalsReport, hasCallTotals, true},
    ReportKind{"execs", "Programs run", "The programs that execsnoop saw start", launchesReport,
               hasLaunches, true},
    ReportKind{"spans", "Spans", "OpenTelemetry spans, longest first", requestsReport, hasRequests,
               true},
};

} // namespace

std::span<const ReportKind> reportKinds() {
    return kKinds;
}

} // namespace corelane
