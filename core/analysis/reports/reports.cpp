#include "core/analysis/reports/reports.h"

#include "core/analysis/overview/frames.h"
#include "core/analysis/overview/launch.h"
#include "core/analysis/overview/memory.h"
#include "core/analysis/reports/explanation.h"
#include "core/analysis/reports/images.h"
#include "core/analysis/reports/intervals.h"
#include "core/analysis/reports/tool_reports.h"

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

constexpr std::array kKinds{
    ReportKind{"", "Top", "", hotReport},
    ReportKind{"states", "States", "What each thread's time went to", statesReport},
    ReportKind{"preemptions", "Preemptions", "Who lost a core, to whom, and why",
               preemptionsReport},
    ReportKind{"wakeups", "Wakeups", "Who woke whom, and how often", wakeupsReport},
    ReportKind{"syscalls", "Calls", "System calls, faults, disk transfers, starts and exits",
               callsReport},
    ReportKind{"resources", "Resources", "Utilisation, saturation and errors", resourcesReport},
    ReportKind{"residency", "Residency", "Time on each kind of core", residencyReport},
    ReportKind{"images", "Images", "The binaries of each process, and where they lay",
               imagesReport},
    ReportKind{"", "Explain", "", explainReport,
               [](const Trace&) {
                   return false;
               }},
    ReportKind{"", "Intervals", "", signpostsReport, hasSignposts},
    ReportKind{"launch", "Launch", "The phases of a launch, and its slowest libraries",
               launchReport, hasLaunch},
    ReportKind{"hitches", "Frames", "Hitches, the worst first, and frames per second",
               hitchesReport, hasFrames},
    ReportKind{"memory", "Memory", "Footprints, and leaks and live bytes by owner", memoryReport,
               hasMemory},
    ReportKind{"power", "Power", "The tasks and counters of powermetrics", powerReport, hasPower},
    ReportKind{"call-counts", "Call counts", "System calls that a tool only counted",
               callTotalsReport, hasCallTotals},
    ReportKind{"execs", "Programs run", "The programs that execsnoop saw start", launchesReport,
               hasLaunches},
    ReportKind{"spans", "Spans", "OpenTelemetry spans, longest first", requestsReport, hasRequests},
};

} // namespace

std::span<const ReportKind> reportKinds() {
    return kKinds;
}

} // namespace corelane
