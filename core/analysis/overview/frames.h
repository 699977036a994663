#pragma once

#include "core/analysis/reports/table.h"

/// How smoothly a program drew and answered: hitches, frames per second, and turns of the run loop.
namespace corelane {

struct Hitch {
    /// How long the frame was late.
    TimeRange range;
    /// None in the older table.
    ProcessId process;
    std::string cause;
    Moment moment;
};

/// By start.
std::vector<Hitch> hitchesOf(const Trace& trace, const Selection& selection);
/// Even if it found none.
bool recordsHitches(const Trace& trace);

Nanos totalOf(std::span<const Hitch> hitches);
/// Over the part of the range that was recorded.
double hitchMillisecondsPerSecond(const Trace& trace, std::span<const Hitch> hitches,
                                  TimeRange range);

/// What the main thread did during the hitch. Empty when the recording does not say.
std::string describeMainThreadIn(const Trace& trace, const Hitch& hitch);

struct FrameRate {
    TimeRange range;
    double framesPerSecond = 0;
};
std::vector<FrameRate> frameRatesIn(const Trace& trace, TimeRange range);

/// A stretch between two of a main run loop's waits for events.
struct BusyTurn {
    ThreadId thread;
    TimeRange range;
};
/// By process, for each process with such events. A turn that lacks either end is left out.
std::map<ProcessId, std::vector<BusyTurn>> busyTurns(const Trace& trace);

/// The hitches, the longest first; their time in each second; and the frame rates.
Report hitchesReport(const Trace& trace, const Selection& selection);
bool hasFrames(const Trace& trace);

} // namespace corelane
