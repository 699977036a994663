#pragma once

#include "core/base/column.h"
#include "core/model/catalog/lifetimes.h"
#include "core/model/clock.h"
#include "core/model/images.h"
#include "core/model/notes.h"
#include "core/model/schedule/policy.h"
#include "core/model/schedule/raw_event.h"
#include "core/model/schedule/sample.h"
#include "core/model/tables/tool_tables.h"
#include "core/model/tracks/spans.h"

#include <map>
#include <string>
#include <vector>

namespace corelane {

/// Tables of samples, best first.
enum class SampleSource {
    TimeProfile,
    CpuProfile,
    CountersProfile,
    TimeSample,
    Kperf,
    TimedTool,
    Totals,
    None
};

/// What one table of one file says. Tables stay apart until all are read, because only then is it
/// known which is the best source of each fact, and whether they belong together.
struct Facts {
    std::string table;
    std::string file;
    int run = 1;
    std::uint64_t rows = 0;
    bool used = false; ///< Whether its rows could be read.
    bool fromBundle = false;
    /// It is a report of one event, and so a run of its own among other reports.
    bool isReport = false;
    /// Rows are missing from its end. They need not be the latest, as rows are not in time order.
    bool cutOff = false;
    /// One recording has several tables of this schema, each with the rows that pass some filter.
    bool isFiltered = false;
    Notes notes;

    /// Equal for two exports of one table, whatever the order of their rows.
    std::uint64_t digest = 0;
    /// The same of their times alone, which a bundle and its export have in common.
    std::uint64_t timesDigest = 0;
    /// The first and last moments at which a row begins, and the last at which one ends.
    Nanos firstStart = Nanos::max();
    Nanos lastStart = Nanos::min();
    Nanos lastEnd = Nanos::min();

    /// What the rows say of the machine, to check that files belong to one recording.
    std::vector<ThreadId> threadsNamed;
    std::vector<std::pair<CoreId, CoreKind>> coresNamed;

    LaneSource laneSource = LaneSource::None;
    IdVector<CoreId, Column<CoreInterval>> coreIntervals;
    IdVector<ThreadId, Column<ThreadInterval>> threadIntervals;
    std::array<Nanos, kThreadStateCount> timeWithoutThread{};

    SampleSource sampleSource = SampleSource::None;
    WeightUnit weightUnit = WeightUnit::Samples;
    Column<Sample> samples;
    Sampling sampling;
    /// Some were taken at context switches. Those whose wait is not known yet weigh 0.
    bool hasSwitchSamples = false;

    /// The rows as they were recorded, or the tables that another tool's readings make.
    DataTables data;
    std::map<TrackKey, Column<Span>> spans;
    Lifetimes lifetimes;
    std::vector<PolicySpan> policies;
    std::vector<CoreMaskSpan> coreMasks;
    std::vector<ImageLoad> images;
    /// Where the kernel dropped events.
    std::vector<TimeRange> lost;
    /// The machine has at least this many cores.
    std::size_t coresSeen = 0;

    /// Of any kind but Recording for the output of other tools.
    Clock clock;

    EventSource raw;
    /// Its events went into another table, with those of all others, and that one speaks for it.
    bool isMerged = false;

    bool isFromAnotherTool() const { return clock.kind != ClockKind::Recording; }
    bool hasTimes() const { return firstStart <= lastStart; }

    void cover(TimeRange range) {
        timesDigest += hashOf(range.start.count(), range.end.count());
        firstStart = std::min(firstStart, range.start);
        lastStart = std::max(lastStart, range.start);
        lastEnd = std::max(lastEnd, range.end);
    }
};

} // namespace corelane
