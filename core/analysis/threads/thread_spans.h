#pragma once

#include "core/model/trace.h"
#include "core/model/tracks/span_lookup.h"

namespace corelane {

bool hasTrack(const Trace& trace, SpanKind kind);

/// A main thread with a name of its own is not marked, unless the thread-info table is there.
bool seemsMain(const Catalog& catalog, ThreadId thread);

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
