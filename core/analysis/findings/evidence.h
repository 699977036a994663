#pragma once

#include "core/analysis/findings/coverage.h"
#include "core/analysis/findings/nap_signature.h"

namespace corelane {

/// Fills in the finding's effect and cost, by comparing its range with `before`. Returns whether
/// the process lost cores, or lost its share of the fast ones.
bool measureEffect(const Trace& trace, TimeRange before, Finding& finding);

/// Adds what the scheduler's tables show of the episode, and the causes that they rule out.
void gatherEvidence(const Trace& trace, const CapEpisode& episode, Finding& finding);

/// Whether the core lanes have all that ran, so that a gap in them is idle time.
bool seesOtherProcesses(const Trace& trace);

/// Adds where the process ran, and whether the fast cores sat idle.
void addCoreUse(const Trace& trace, Finding& finding);

struct HeatRecord {
    Nanos nominal{};
    Nanos raised{};
    /// The name of the highest state. Empty unless it was raised.
    std::string worst{};
};

HeatRecord heatIn(const Trace& trace, TimeRange range);

/// Rules heat out, or names it as a second cause, where the thermal state is recorded.
void judgeHeat(const Trace& trace, Finding& finding);

std::vector<Advice> adviceAgainstHeat();

} // namespace corelane
