#include "core/analysis/findings/demand.h"

#include "core/analysis/priority_track.h"

namespace corelane {

Demand::Demand(const Trace& trace, ProcessId process, const CoreSpeeds& speeds)
    : wanting(trace.scheduled),
      running(trace.scheduled),
      onSlowCores(trace.scheduled),
      capped(trace.scheduled) {
    for (const ThreadId thread : trace.threadsOf[process]) {
        for (const ThreadInterval& interval : trace.threadLanes[thread].intervals()) {
            if (!wantsCore(interval.state) && interval.state != ThreadState::Throttled) {
                continue;
            }
            wanting.addPresence(interval.range());
            if (isOnCore(interval.state)) {
                running.addPresence(interval.range());
            }
            if (isOnCore(interval.state) && speeds.isSlow(interval.tier)) {
                onSlowCores.addPresence(interval.range());
            }
            if (isCapped(interval.priority)) {
                capped.addPresence(interval.range());
            }
        }
    }
}

ThreadTimes timesIn(const Trace& trace, ProcessId process, TimeRange range) {
    ThreadTimes times;
    for (const ThreadId thread : trace.threadsOf[process]) {
        if (!trace.catalog[thread].isIdle) {
            times += ThreadTimes(trace.threadLanes[thread].shares(range));
        }
    }
    return times;
}

bool seemsMain(const Catalog& catalog, ThreadId thread) {
    const std::string_view name = catalog.strings[catalog[thread].name];
    return catalog[thread].isMain || catalog[thread].isOldest || name == "main" ||
           name.ends_with("Main") || name.ends_with("main-thread");
}

} // namespace corelane
