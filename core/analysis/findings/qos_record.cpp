#include "core/analysis/findings/qos_record.h"

#include "core/analysis/findings/demand.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/analysis/timeline/priority_track.h"
#include "core/base/text.h"

namespace corelane {
namespace {

/// The span's note has the QoS that was asked for, and its name the one in effect.
bool askedForBackground(const Catalog& catalog, const Span& span) {
    const std::string words = span.note
                                  ? catalog.describe(Value::of(ValueKind::Narrative, span.note))
                                  : std::string(catalog.strings[span.name]);
    return containsIgnoringCase(words, "background") || containsIgnoringCase(words, "maintenance");
}

} // namespace

QosRecord qosOfCappedThreads(const Trace& trace, ProcessId process, TimeRange range) {
    std::map<const Span*, Nanos> cappedUnder;
    Nanos capped = 0ns;
    for (const ThreadId thread : trace.threadsOf[process]) {
        const SpanTrack* track = trackOf(trace, thread, SpanKind::Qos);
        trace.threadLanes[thread].forEachIn(range, [&](const ThreadInterval& interval) {
            if (wantsCore(interval.state) && isCapped(interval.priority)) {
                const TimeRange part = interval.range().clippedTo(range);
                cappedUnder[spanAt(track, part.middle())] += part.length();
                capped += part.length();
            }
        });
    }
    Nanos background = 0ns;
    Nanos higher = 0ns;
    for (const auto& [span, time] : cappedUnder) {
        if (span != nullptr) {
            (askedForBackground(trace.catalog, *span) ? background : higher) += time;
        }
    }
    if (2 * background > capped) {
        return QosRecord::Background;
    }
    return 2 * higher > capped ? QosRecord::Higher : QosRecord::None;
}

} // namespace corelane
