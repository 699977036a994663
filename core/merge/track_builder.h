#pragma once

#include "core/model/facts.h"
#include "core/model/trace.h"

namespace corelane {

/// Moves the spans of all tables into the tracks of `trace`. A span that two tables hold counts
/// once.
void buildTracks(Trace& trace, const std::vector<Facts*>& tables, unsigned workers);

} // namespace corelane
