#include "core/analysis/findings/survey.h"

#include "core/analysis/findings/detectors.h"

namespace corelane {
namespace {

ProcessId recordedProcess(const Trace& trace) {
    std::set<ProcessId> named;
    for (const SpanTrack& track : trace.tracks) {
        if (track.key.kind == SpanKind::Hang) {
            named.insert(track.key.process);
        }
    }
    if (named.empty() && trace.processes.size() == 1) {
        named.insert(trace.processes.front());
    }
    return trace.info.target || named.size() != 1 ? trace.info.target : *named.begin();
}

} // namespace

Survey::Survey(const Trace& trace)
    : platform(platformOf(trace)),
      speeds(trace),
      timesOf(trace.catalog.processes().size()),
      napHints(findNapHints(trace)) {
    for (const ProcessId process : trace.processes) {
        timesOf[process] = timesIn(trace, process, trace.scheduled);
        if (const Nanos cpu = timesOf[process].onCore(); cpu > 0ns) {
            cpuUsers.push_back({process, cpu, extentOfLanes(trace, process)});
        }
    }
    std::ranges::stable_sort(cpuUsers, std::greater<>(), &CpuUser::cpu);

    recorded = recordedProcess(trace);
    const auto ownerOf = [this](ProcessId process) {
        return process ? process : recorded;
    };
    for (Hitch& hitch : hitchesOf(trace, {})) {
        hitches[ownerOf(hitch.process)].push_back(std::move(hitch));
    }
    trace.forEachRowOf(kReportedEvents, [&](const RowRef& row) {
        reportedEvents[ownerOf(row.process(trace.catalog))].push_back(row);
    });
    trace.forEachRowOf(kProcessStates, [&](const RowRef& row) {
        processStates[row.process(trace.catalog)].push_back(row);
    });
    const auto hangs = std::ranges::find(trace.tables, "potential-hangs", &TableInfo::name);
    if (hangs == trace.tables.end() || !hangs->used) {
        turns = busyTurns(trace);
    }
}

} // namespace corelane
