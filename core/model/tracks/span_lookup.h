#pragma once

#include "core/model/trace.h"

namespace corelane {

/// Null when there are no such spans.
const SpanTrack* trackOf(const Trace& trace, const TrackKey& key);
const SpanTrack* trackOf(const Trace& trace, ThreadId thread, SpanKind kind);

/// The innermost of a track's spans at that time. Null for none, and for a null track.
const Span* spanAt(const SpanTrack* track, Nanos time);

/// The thread's stack at that time, from the fault or call that it was in, or from Instruments'
/// narrative of it. None when they have none.
class StackFinder {
public:
    StackFinder(const Trace& trace, ThreadId thread);
    StackId at(Nanos time) const;

private:
    std::array<const SpanTrack*, 3> tracks_;
};

} // namespace corelane
