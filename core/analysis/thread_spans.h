#pragma once

#include "core/model/trace.h"

namespace corelane {

/// Null when there are no such spans.
const SpanTrack* trackOf(const Trace& trace, const TrackKey& key);
const SpanTrack* trackOf(const Trace& trace, ThreadId thread, SpanKind kind);

bool hasTrack(const Trace& trace, SpanKind kind);

/// The innermost of a track's spans at that time. Null for none, and for a null track.
const Span* spanAt(const SpanTrack* track, Nanos time);

/// The thread's stack at that time, from the fault or call that it was in, or from Instruments'
/// story of it. None when they have none.
class StackFinder {
public:
    StackFinder(const Trace& trace, ThreadId thread);
    StackId at(Nanos time) const;

private:
    std::array<const SpanTrack*, 3> tracks_;
};

/// "read ← load ← main", down to a few frames. Empty for no stack.
std::string describeStack(const Catalog& catalog, StackId stack);

/// Calls `visit` with each span of the track that starts in the range.
template <class Visit>
void forEachStartingIn(const SpanTrack& track, TimeRange range, Visit visit) {
    for (std::size_t lane = 0; lane < track.lanes.size(); ++lane) {
        const Column<Span>& spans = track.lanes[lane].intervals();
        std::size_t i =
            spans.partitionPoint([range](const Span& s) { return s.start < range.start; });
        for (; i < spans.size() && spans[i].start < range.end; ++i) {
            visit(spans[i], lane, i);
        }
    }
}

} // namespace corelane
