#pragma once

#include "core/analysis/inspection.h"

namespace corelane {

/// "System calls", or a signpost's name.
std::string titleOf(const Trace& trace, TrackId track);

Inspection inspectSpan(const Trace& trace, const SpanMoment& moment);

/// Adds Instruments' own sentences about the thread or core at that time, and their stack.
void addStories(const Trace& trace, const TrackKey& owner, Nanos time, Inspection& inspection);

} // namespace corelane
