#pragma once

#include "core/analysis/finding.h"
#include "core/analysis/nap_signature.h"

namespace corelane {

/// Fills in the finding's effect and cost, by comparing its range with `before`.
void measureEffect(const Trace& trace, TimeRange before, Finding& finding);

/// Adds what the scheduler's tables show of the episode, and the causes that they rule out.
void gatherEvidence(const Trace& trace, const CapEpisode& episode, Finding& finding);

} // namespace corelane
