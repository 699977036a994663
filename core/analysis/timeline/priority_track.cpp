#include "core/analysis/timeline/priority_track.h"

namespace corelane {
namespace {

struct Edge {
    Nanos time;
    Priority priority;
    bool begins;
};

/// Where each thread starts or stops wanting a core at some priority, in time order.
std::vector<Edge> edgesOf(const Trace& trace, ProcessId process) {
    std::vector<Edge> edges;
    for (const ThreadId thread : trace.threadsOf[process]) {
        if (trace.catalog[thread].isIdle) {
            continue;
        }
        for (const ThreadInterval& interval : trace.threadLanes[thread].intervals()) {
            if (!wantsCore(interval.state) || interval.priority == Priority::Unknown) {
                continue;
            }
            const bool continues = !edges.empty() && edges.back().time == interval.start &&
                                   edges.back().priority == interval.priority;
            if (continues) {
                edges.back().time = interval.end;
            } else {
                edges.push_back({interval.start, interval.priority, true});
                edges.push_back({interval.end, interval.priority, false});
            }
        }
    }
    std::ranges::sort(edges, {}, &Edge::time);
    return edges;
}

} // namespace

std::vector<PriorityStep> priorityTrack(const Trace& trace, ProcessId process) {
    const std::vector<Edge> edges = edgesOf(trace, process);
    std::vector<PriorityStep> steps;
    std::vector<Priority> active; // Sorted.
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        const auto place = std::ranges::lower_bound(active, edges[i].priority);
        if (edges[i].begins) {
            active.insert(place, edges[i].priority);
        } else {
            active.erase(place);
        }
        const TimeRange range{edges[i].time, edges[i + 1].time};
        if (active.empty() || range.empty()) {
            continue;
        }
        const Priority median = active[active.size() / 2];
        if (!steps.empty() && steps.back().priority == median) {
            steps.back().range.end = range.end;
        } else {
            steps.push_back({range, median});
        }
    }
    return steps;
}

} // namespace corelane
