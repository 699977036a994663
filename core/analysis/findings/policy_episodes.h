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

/// Whether `Policy::adaptive` can be believed. Its bit may mean something else from macOS 26 on.
bool marksAdaptiveDaemons(const Trace& trace);

/// A span with several restrictions counts for one: a nap, or else the strictest.
std::vector<PolicyEpisode> policyEpisodes(const Trace& trace, ProcessId process, Restriction kind);

/// Whether the process's policy in effect is recorded for nearly all of the range.
bool policyIsKnown(const Trace& trace, ProcessId process, TimeRange range);

} // namespace corelane
