#pragma once

#include "core/query/selection.h"

/// The parts of lanes that a selection holds, cut to its range.
namespace corelane {

/// The threads that are selected, by pid and then tid. Idle threads are left out.
std::vector<ThreadId> selectedThreads(const Trace& trace, const SelectionFilter& filter);

/// Tracks about the whole system are always selected.
std::vector<TrackId> selectedTracks(const Trace& trace, const SelectionFilter& filter);

template <class Visit>
void forEachState(const Trace& trace, const SelectionFilter& filter, ThreadId thread,
                  TimeRange range, Visit visit) {
    trace.threadLanes[thread].forEachIn(range, [&](const ThreadInterval& interval) {
        if (filter.has(interval.core)) {
            visit(interval, interval.range().clippedTo(range));
        }
    });
}

/// Unlike Lane::forEachIn, this has the events at the very start of the range.
template <class Visit>
void forEachSpan(const SpanLane& lane, TimeRange range, Visit visit) {
    const Column<Span>& spans = lane.intervals();
    std::size_t i = firstTouching(lane, range.start);
    for (; i < spans.size() && spans[i].start < range.end; ++i) {
        visit(spans[i], spans[i].range().clippedTo(range));
    }
}

} // namespace corelane
