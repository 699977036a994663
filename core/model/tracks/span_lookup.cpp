#include "core/model/tracks/span_lookup.h"

namespace corelane {

const SpanTrack* trackOf(const Trace& trace, const TrackKey& key) {
    const auto track = std::ranges::lower_bound(trace.tracks, key, {}, &SpanTrack::key);
    return track != trace.tracks.end() && track->key == key ? &*track : nullptr;
}

const SpanTrack* trackOf(const Trace& trace, ThreadId thread, SpanKind kind) {
    return trackOf(trace,
                   {.process = trace.catalog[thread].process, .thread = thread, .kind = kind});
}

const Span* spanAt(const SpanTrack* track, Nanos time) {
    const Span* innermost = nullptr;
    for (std::size_t i = 0; track != nullptr && i < track->lanes.size(); ++i) {
        const std::optional<std::size_t> index = track->lanes[i].indexAt(time);
        const Span* span = index ? &track->lanes[i].intervals()[*index] : nullptr;
        if (span != nullptr && (innermost == nullptr || span->start >= innermost->start)) {
            innermost = span;
        }
    }
    return innermost;
}

StackFinder::StackFinder(const Trace& trace, ThreadId thread)
    : tracks_{trackOf(trace, thread, SpanKind::Fault), trackOf(trace, thread, SpanKind::Call),
              trackOf(trace, thread, SpanKind::ThreadNarrative)} {}

StackId StackFinder::at(Nanos time) const {
    for (const SpanTrack* track : tracks_) {
        if (const Span* span = spanAt(track, time); span != nullptr && span->stack) {
            return span->stack;
        }
    }
    return {};
}

} // namespace corelane
