#include "core/analysis/overview/task_use.h"
#include "core/analysis/timeline/span_inspection.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/escape.h"
#include "core/export/export.h"
#include "core/export/selected_lanes.h"

#include <fmt/format.h>

namespace corelane {
namespace {

std::string microseconds(Nanos time) {
    return fmt::format("{}.{:03}", time / 1us, (time % 1us).count());
}

/// Slices on one thread must nest, so each lane is a thread of its own. The numbers of processes
/// and threads are therefore the file's own, and the names carry the real ones.
class EventWriter {
public:
    explicit EventWriter(std::ostream& out) : out_(out) {}

    /// A lane that gets no event is not written.
    void startLane(std::string group, std::string name) {
        group_ = std::move(group);
        name_ = std::move(name);
        isAnnounced_ = false;
    }

    void addSlice(std::string_view name, TimeRange range, std::string_view arguments = {}) {
        const std::string phase = range.empty()
                                      ? R"("ph":"i","s":"t")"
                                      : R"("ph":"X","dur":)" + microseconds(range.length());
        add(name, phase, range.start, arguments);
    }

    void addReading(Nanos time, double value) {
        add(name_, R"("ph":"C")", time, fmt::format(R"("value":{})", value));
    }

    void finish() {
        if (isEmpty_) {
            throw InputError(
                "A Chrome trace holds lanes, spans and counters, and the selection has none.");
        }
        out_ << "\n]}\n";
    }

private:
    void add(std::string_view name, std::string_view phase, Nanos time,
             std::string_view arguments) {
        if (!std::exchange(isAnnounced_, true)) {
            announce();
        }
        write(name, phase, time, arguments);
    }

    void announce() {
        const auto [group, isNew] = pids_.try_emplace(group_, lastNumber_ + 1);
        pid_ = group->second;
        lastNumber_ += isNew ? 2 : 1;
        if (isNew) {
            write("process_name", R"("ph":"M")", 0ns, R"("name":)" + jsonString(group_));
        }
        write("thread_name", R"("ph":"M")", 0ns, R"("name":)" + jsonString(name_));
    }

    void write(std::string_view name, std::string_view phase, Nanos time,
               std::string_view arguments) {
        out_ << (std::exchange(isEmpty_, false) ? "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
                                                : ",\n")
             << fmt::format(R"({{"name":{},{},"ts":{},"pid":{},"tid":{},"args":{{{}}}}})",
                            jsonString(name), phase, microseconds(time), pid_, lastNumber_,
                            arguments);
    }

    std::ostream& out_;
    std::map<std::string, std::size_t> pids_;
    std::string group_;
    std::string name_;
    std::size_t pid_ = 0;
    /// The current lane's tid. No tid equals a pid, which would make it a main thread.
    std::size_t lastNumber_ = 0;
    bool isAnnounced_ = false;
    bool isEmpty_ = true;
};

std::string priorityArgument(Priority priority) {
    return priority == Priority::Unknown ? "" : fmt::format(R"("priority":{})", numberOf(priority));
}

std::string suffixFor(const Trace& trace, LaneSource source) {
    return std::string(source == LaneSource::Samples ? " · sampled" : "") +
           (trace.simulated ? " · simulated" : "");
}

std::string laneNameOf(const Catalog& catalog, ThreadId thread) {
    return fmt::format("{} (tid {})", catalog.nameOf(thread), numberOf(catalog[thread].tid));
}

void writeCores(EventWriter& events, const Trace& trace, const SelectionFilter& filter,
                TimeRange range) {
    const Catalog& catalog = trace.catalog;
    for (const CoreId core : trace.cores) {
        events.startLane("Cores" + suffixFor(trace, trace.coreLaneSource), catalog.labelOf(core));
        trace.coreLanes[core].forEachIn(range, [&](const CoreInterval& interval) {
            if (!interval.idle && filter.has(core) && filter.has(interval.thread)) {
                events.addSlice(interval.interrupt ? "Interrupt" : catalog.labelOf(interval.thread),
                                interval.range().clippedTo(range),
                                priorityArgument(interval.priority));
            }
        });
    }
}

void writeThreads(EventWriter& events, const Trace& trace, const SelectionFilter& filter,
                  TimeRange range) {
    const Catalog& catalog = trace.catalog;
    for (const ThreadId thread : selectedThreads(trace, filter)) {
        events.startLane(catalog.labelOf(catalog[thread].process),
                         laneNameOf(catalog, thread) + suffixFor(trace, trace.threadLaneSource));
        forEachState(
            trace, filter, thread, range, [&](const ThreadInterval& interval, TimeRange part) {
                std::vector<std::string> arguments{
                    interval.core ? R"("core":)" + jsonString(catalog.labelOf(interval.core)) : "",
                    priorityArgument(interval.priority)};
                std::erase(arguments, "");
                events.addSlice(nameOf(interval.state), part, join(arguments, ","));
            });
    }
}

void writeTracks(EventWriter& events, const Trace& trace, const SelectionFilter& filter,
                 TimeRange range) {
    const Catalog& catalog = trace.catalog;
    for (const TrackId id : selectedTracks(trace, filter)) {
        const TrackKey& key = trace.tracks[id].key;
        const std::string owner = key.thread ? laneNameOf(catalog, key.thread) + " · " : "";
        for (const SpanLane& lane : trace.tracks[id].lanes) {
            events.startLane(key.process ? catalog.labelOf(key.process) : "System",
                             owner + titleOf(trace, id));
            forEachSpan(lane, range, [&](const Span& span, TimeRange part) {
                events.addSlice(catalog.strings[span.name], part);
            });
        }
    }
}

void writeCounters(EventWriter& events, const Trace& trace, TimeRange range) {
    for (const CounterTrack& counter : powerCounters(trace)) {
        events.startLane("System", counter.name() + " (" + counter.unit() + ")");
        for (const CounterTrack::Reading& reading : counter.readings()) {
            if (reading.range.overlaps(range)) {
                events.addReading(reading.range.clippedTo(range).start, reading.value);
            }
        }
    }
}

} // namespace

void writeChrome(std::ostream& out, const ExportRequest& request) {
    const SelectionFilter filter(request.trace, request.selection);
    const TimeRange range = request.selection.range;
    EventWriter events(out);
    writeCores(events, request.trace, filter, range);
    writeThreads(events, request.trace, filter, range);
    writeTracks(events, request.trace, filter, range);
    writeCounters(events, request.trace, range);
    events.finish();
}

} // namespace corelane
