#pragma once

#include "core/analysis/timeline/inspection.h"

namespace corelane {

/// "System calls", or a signpost's name.
std::string titleOf(const Trace& trace, TrackId track);

Inspection inspectSpan(const Trace& trace, const SpanMoment& moment);

/// Adds Instruments' own narratives about the thread or core at that time, and their stack.
void addNarratives(const Trace& trace, const TrackKey& owner, Nanos time, Inspection& inspection);

} // namespace corelane
