#pragma once

#include "core/analysis/timeline/share_pyramid.h"

#include <array>
#include <memory>
#include <string_view>
#include <vector>

/// The shades of the timeline's lanes. The trace must outlive all that these functions return.
namespace corelane {

enum class Coloring : std::uint8_t { CoreKind, Process, Thread, State, Priority };

/// More hues than this cannot be told apart, least of all with colour blindness.
inline constexpr std::size_t kHueCount = 7;

/// Cut where the system's quality-of-service classes start.
enum class PriorityBand : std::uint8_t {
    Background,
    Utility,
    Default,
    Interactive,
    System,
    Unknown
};
inline constexpr std::size_t kPriorityBandCount = indexOf(PriorityBand::Unknown) + 1;

PriorityBand bandOf(Priority priority);

/// The priorities in the band: "5–20".
std::string_view nameOf(PriorityBand band);

struct CoreShares {
    IdVector<CoreId, SharePyramid> ofCore;
};

struct ThreadShares {
    IdVector<ThreadId, SharePyramid> ofThread;
};

struct SpanShares {
    /// One for each lane of a track that the timeline can show.
    IdVector<TrackId, std::vector<SharePyramid>> ofTrack;
};

/// The process by the kind of the core, and other processes as one. With none, all work by kind.
CoreShares coreSharesByKind(const Trace& trace, ProcessId process, const Progress& progress);
ThreadShares threadSharesByKind(const Trace& trace, const Progress& progress);
SpanShares sharesOfSpans(const Trace& trace);

/// Cores and threads in one colouring.
struct ColoredLanes {
    CoreShares cores;
    ThreadShares threads;
    /// Who has each hue. Threads take the hues in turn, so that many may share one.
    std::array<std::vector<std::string>, kHueCount> hueOwners;
    /// What the threads' shares are made of, when they are by state.
    std::unique_ptr<const PhaseLanes> phases;
};

/// Hues go to the threads of `process`, or of all when it is none; or to that process and then to
/// the first of `busiest`.
ColoredLanes colorLanes(const Trace& trace, Coloring coloring, ProcessId process,
                        std::span<const ProcessId> busiest, const Progress& progress);

/// The thread's time on each core.
SharePyramid sharesByCore(const Trace& trace, ThreadId thread);

} // namespace corelane
