#pragma once

#include "core/analysis/reports/table.h"

namespace corelane {

/// The main thread's time in some part of a launch. The four add up to all of it.
struct TimeSplit {
    Nanos cpu{};
    Nanos faults{};
    Nanos waiting{};
    Nanos unknown{};
};

struct LaunchPart {
    std::string name;
    /// Of its longest stretch.
    TimeRange range;
    Nanos time{};
    TimeSplit split{};
    /// For the work of dyld: "Map Image", "Static Initializer".
    std::string kind{};
};

struct Launch {
    ProcessId process;
    ThreadId thread;
    TimeRange range;
    /// Whether it ends with a first frame, or else only where the program's own code begins.
    bool drawsFrame = false;
    /// In order of their first appearance. Each moment is in one.
    std::vector<LaunchPart> phases{};
    /// Each library that dyld mapped and each initialiser that it ran, the slowest first.
    std::vector<LaunchPart> libraries{};
};

/// None unless the recording has the life cycle of the process from its creation.
std::optional<Launch> launchOf(const Trace& trace, ProcessId process);

/// "12 ms CPU, 3 ms page faults and 450 ms waiting". Empty when none of them is known.
std::string describeSplit(const TimeSplit& split);

Report launchReport(const Trace& trace, const Selection& selection);
bool hasLaunch(const Trace& trace);

} // namespace corelane
