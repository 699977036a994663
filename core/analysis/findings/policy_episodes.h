#pragma once

#include "core/model/trace.h"

namespace corelane {

enum class Restriction { Nap, Background, Clamp, AdaptiveDaemon };

/// A recorded stretch of one restriction. A brief lift, as by a boost, does not end it.
struct PolicyEpisode {
    TimeRange range;
    /// As it was at the start.
    PolicySpan first;
    std::size_t lifts = 0;
    /// Whether the recording has the moment at which it began.
    bool startIsRecorded = false;
};

/// A span with several restrictions counts for the first of them, in the order of Restriction.
std::vector<PolicyEpisode> policyEpisodes(const Trace& trace, ProcessId process, Restriction kind);

/// Whether the process's policy in effect is recorded for nearly all of the range.
bool policyIsKnown(const Trace& trace, ProcessId process, TimeRange range);

} // namespace corelane
