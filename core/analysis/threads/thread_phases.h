#pragma once

#include "core/analysis/threads/wait_classifier.h"
#include "core/base/progress.h"

#include <functional>
#include <set>

namespace corelane {

struct PhaseStretch {
    TimeRange range;
    /// On a core, only its phase is set.
    Wait wait;
    CoreId core{};
};

using PhaseTimes = std::array<Nanos, kPhaseCount>;

/// Divides threads' lanes into phases.
class PhaseReader {
public:
    explicit PhaseReader(const Trace& trace);

    /// Whether the recording has the calls of the thread's process, even if it made none.
    bool recordsCallsOf(ThreadId thread) const;

    /// In time order. Together they are the thread's lane in the range, up to where it ends.
    void forEach(ThreadId thread, TimeRange range,
                 const std::function<void(const PhaseStretch&)>& visit);

    PhaseTimes timesOf(ThreadId thread, TimeRange range);

private:
    const Trace& trace_;
    WaitClassifier waits_;
    std::set<ProcessId> callers_;
};

struct PhaseInterval {
    Nanos start{};
    Nanos end{};
    Phase phase = Phase::Unknown;

    TimeRange range() const { return {start, end}; }
};

struct PhaseClassifier {
    static constexpr std::size_t kClassCount = kPhaseCount;
    std::size_t operator()(const PhaseInterval& interval) const { return indexOf(interval.phase); }
};

using PhaseLane = Lane<Column<PhaseInterval>, PhaseClassifier>;

/// For drawing.
struct PhaseLanes {
    IdVector<ThreadId, PhaseLane> ofThread;
};

PhaseLanes phaseLanes(const Trace& trace, const Progress& progress);

} // namespace corelane
