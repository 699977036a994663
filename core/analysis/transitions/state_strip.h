#pragma once

#include "core/analysis/findings/finding.h"
#include "core/analysis/overview/platform.h"
#include "core/model/trace.h"

namespace corelane {

/// What the system holds against a whole process. Of several, the last here is the one shown.
enum class ProcessState : std::uint8_t {
    Normal,
    Clamped,
    Background,
    /// At priority 4, for a reason that is not recorded.
    Capped,
    AppNap,
    Suspended
};

struct StateSpan {
    TimeRange range;
    ProcessState state = ProcessState::Normal;
    Certainty certainty = Certainty::Recorded;
    /// All that is known, in words: "App Nap, QoS clamp: utility".
    std::string name;
    /// Who says so. A literal.
    std::string_view source;
};

/// In time order, without overlaps. In a gap the state is unknown.
using StateStrip = std::vector<StateSpan>;

/// The state that findings of this kind are about, if they are about one.
std::optional<ProcessState> stateOf(FindingKind kind);

/// Where the kernel's events have each process suspended.
std::map<ProcessId, std::vector<TimeRange>> suspensionsIn(const Trace& trace);

/// What is known of one process, other than what the trace lists under it.
struct StateEvidence {
    Platform platform = Platform::Mac;
    std::span<const Finding* const> findings;
    std::span<const TimeRange> suspensions;
    /// As in SteadyLevels.
    std::span<const TimeRange> unrestricted;
};

/// Each moment has the state that its best source gives.
StateStrip stateStripOf(const Trace& trace, ProcessId process, const StateEvidence& evidence);

/// Whether the process is ever in that state; and in any but the normal one.
bool isEver(const StateStrip& strip, ProcessState state);
bool isEverRestricted(const StateStrip& strip);

} // namespace corelane
