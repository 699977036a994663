#pragma once

#include "core/model/annotations.h"
#include "core/model/catalog/lifetimes.h"
#include "core/model/images.h"
#include "core/model/notes.h"
#include "core/model/recording_info.h"
#include "core/model/schedule/lane.h"
#include "core/model/schedule/policy.h"
#include "core/model/schedule/raw_event.h"
#include "core/model/schedule/sample.h"
#include "core/model/tables/tool_tables.h"
#include "core/model/tracks/spans.h"

#include <memory>

namespace corelane {

/// The index of the first item at or after the time, in a column that is in time order.
template <class Item>
std::size_t firstFrom(const Column<Item>& items, Nanos time) {
    return items.partitionPoint([time](const Item& item) { return item.time < time; });
}

/// The codes of notes that figures depend on. As notes, these facts are saved with the trace.
inline constexpr std::string_view kUntracedProcessesNote = "untraced-processes";
inline constexpr std::string_view kUntracedCoresNote = "untraced-cores";
inline constexpr std::string_view kWaitingNotMarkedNote = "waiting-not-marked";
inline constexpr std::string_view kNothingToShowNote = "nothing-to-show";

struct TableInfo {
    std::string name;
    std::uint64_t rows = 0;
    bool used = false;
};

/// One run of a recording, indexed. It is only ever handed out as const, so threads share it
/// without locks. Each IdVector has an entry for every id in the catalog. A new member must also
/// be saved, by core/store.
struct Trace {
    Catalog catalog;
    RecordingInfo info;
    bool simulated = false;
    std::vector<int> runs;
    int run = 1;
    /// None when the input holds no times.
    std::optional<Nanos> duration;

    /// The cores that the recording speaks of, by number. An export omits those that ran nothing.
    std::vector<CoreId> cores;
    /// The processes that the recording speaks of, by pid, and the earlier of two with one pid
    /// first.
    std::vector<ProcessId> processes;
    Lifetimes lifetimes;
    /// The main thread first, then by tid.
    IdVector<ProcessId, std::vector<ThreadId>> threadsOf;

    LaneSource coreLaneSource = LaneSource::None;
    LaneSource threadLaneSource = LaneSource::None;
    /// The part of the recording that the core lanes cover. Only inside it is a gap idle time.
    TimeRange scheduled;
    /// Where the kernel dropped events, in time order. Nothing is known of these stretches.
    std::vector<TimeRange> lost;
    bool lanesAreCutOff = false;
    bool hasPriorities = false;
    IdVector<CoreId, CoreLane> coreLanes;
    IdVector<ThreadId, ThreadLane> threadLanes;
    /// By state, the time of the rows that name no thread, and so are in no lane.
    std::array<Nanos, kThreadStateCount> timeWithoutThread{};
    /// By the core that was lost, in time order. Those with no known core are only in thread lanes.
    IdVector<CoreId, CorePreemptions> preemptions;

    /// In time order.
    Column<Sample> samples;
    WeightUnit weightUnit = WeightUnit::Samples;
    Sampling sampling;
    /// Whether the input has a table of samples, even an empty one.
    bool recordsSamples = false;

    /// The recording's own tables, less those that are read on demand and were not asked for.
    DataTables data;

    IdVector<ProcessId, std::vector<PolicySpan>> policies;
    std::vector<CoreMaskSpan> coreMasks;
    std::vector<ImageLoad> images;
    Column<RawEvent> events;
    /// Has every id among the events.
    EventNames eventNames;

    /// No part of the input is from Instruments or the kernel's events.
    bool isFromOtherTools = false;
    /// Whether a file of another tool was placed on the timeline, so that an offset would move it.
    bool hasMovableFiles = false;

    /// Sorted by key.
    IdVector<TrackId, SpanTrack> tracks;

    /// What was read, whether or not `data` has its rows.
    std::vector<TableInfo> tables;
    Notes notes;
    /// Those of a saved file.
    Annotations annotations;

    /// Null when the trace lacks it.
    const DataTable* findTable(std::string_view name) const {
        const auto found = data.find(name);
        return found == data.end() ? nullptr : &found->second;
    }

    /// Calls `visit` with a RowRef for each row of one of the tools' tables.
    template <class Visit>
    void forEachRowOf(const ToolTable& which, Visit visit) const {
        const DataTable* table = findTable(which.name);
        for (std::size_t row = 0; table != nullptr && row < table->size(); ++row) {
            visit(RowRef(*table, row));
        }
    }

    bool hasRowsOf(std::string_view name) const {
        const DataTable* table = findTable(name);
        return table != nullptr && table->size() > 0;
    }

    /// The whole recording, with room for a sample at its very end.
    TimeRange range() const { return {0ns, duration ? *duration + 1ns : 0ns}; }

    /// How much of the range the lanes speak of.
    Nanos scheduledTimeIn(TimeRange within) const {
        within = within.clippedTo(scheduled);
        Nanos time = within.length();
        for (const TimeRange gap : lost) {
            time -= gap.clippedTo(within).length();
        }
        return time;
    }

    /// Whether core lanes are exact, and tell idle time from busy.
    bool hasBusyTimes() const {
        return coreLaneSource != LaneSource::None && coreLaneSource != LaneSource::Samples &&
               coreLaneSource != LaneSource::RawArrivals && !coreLanesOmitProcesses();
    }

    /// Whether a gap in a core's lane may be the time of a process that was not traced.
    bool coreLanesOmitProcesses() const { return notes.has(kUntracedCoresNote); }

    /// Whether a process with no intervals in its thread lanes was not traced, rather than idle.
    bool threadLanesOmitProcesses() const { return notes.has(kUntracedProcessesNote); }

    /// Whether thread lanes also say what a thread did while it was off the cores.
    bool hasThreadStates() const {
        return threadLaneSource == LaneSource::ThreadState ||
               threadLaneSource == LaneSource::RawEvents ||
               threadLaneSource == LaneSource::PerfEvents ||
               threadLaneSource == LaneSource::ContextSwitch ||
               threadLaneSource == LaneSource::ThreadNarrative;
    }

    /// Context switches leave out nearly all of them.
    bool hasPreemptions() const {
        return hasThreadStates() && threadLaneSource != LaneSource::ContextSwitch;
    }

    /// Whether lanes come from the scheduler, with exact edges and priorities.
    bool hasScheduling() const {
        return threadLaneSource != LaneSource::None && threadLaneSource != LaneSource::Samples;
    }
};

/// For a function that keeps the trace only while the caller does.
inline std::shared_ptr<const Trace> borrowed(const Trace& trace) {
    return {std::shared_ptr<const Trace>(), &trace};
}

/// False when nothing is known of the process's scheduling, though that of others is.
inline bool isTraced(const Trace& trace, ProcessId process) {
    return !trace.threadLanesOmitProcesses() ||
           std::ranges::any_of(trace.threadsOf[process], [&trace](ThreadId thread) {
               return !trace.threadLanes[thread].empty();
           });
}

} // namespace corelane
