#include "core/analysis/overview/task_use.h"
#include "core/analysis/timeline/span_inspection.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/escape.h"
#include "core/export/export.h"
#include "core/export/folded.h"
#include "core/export/selected_lanes.h"

#include <fmt/format.h>

namespace corelane {
namespace {

constexpr std::string_view kHeading =
    "kind,start_ns,end_ns,pid,process,tid,thread,core,core_kind,priority,name,value,unit,stack\n";

/// What is left as it is stays an empty cell.
struct Row {
    std::string_view kind;
    std::optional<Nanos> start{};
    std::optional<Nanos> end{};
    ProcessId process{};
    ThreadId thread{};
    CoreId core{};
    Priority priority = Priority::Unknown;
    std::string_view name{};
    std::string value{};
    std::string_view unit{};
    StackId stack{};
};

class CsvWriter {
public:
    CsvWriter(std::ostream& out, const ExportRequest& request)
        : out_(out),
          trace_(request.trace),
          catalog_(trace_.catalog),
          filter_(trace_, request.selection),
          range_(request.selection.range) {}

    void write() {
        writeStates();
        writeSamples();
        writeSpans();
        writeReadings();
        writeCounts();
        if (isEmpty_) {
            throw InputError("The selection has no thread states, samples, spans or readings.");
        }
    }

private:
    void writeStates() {
        const std::string_view kind = trace_.hasScheduling() ? "state" : "sampled state";
        for (const ThreadId thread : selectedThreads(trace_, filter_)) {
            forEachState(trace_, filter_, thread, range_,
                         [&](const ThreadInterval& interval, TimeRange part) {
                             add({kind,
                                  part.start,
                                  part.end,
                                  {},
                                  thread,
                                  interval.core,
                                  interval.priority,
                                  nameOf(interval.state)});
                         });
        }
    }

    void writeSamples() {
        filter_.forEachSample([this](const Sample& sample) {
            add({.kind = sample.onCpu ? "sample" : "waiting sample",
                 .start = trace_.sampling.hasTimes ? std::optional(sample.time) : std::nullopt,
                 .thread = sample.thread,
                 .core = sample.core,
                 .value = std::to_string(std::uint64_t{sample.weight}),
                 .unit = nameOf(trace_.weightUnit),
                 .stack = sample.stack});
        });
    }

    void writeSpans() {
        for (const TrackId id : selectedTracks(trace_, filter_)) {
            const std::string kind = "span: " + titleOf(trace_, id);
            for (const SpanLane& lane : trace_.tracks[id].lanes) {
                forEachSpan(lane, range_, [&](const Span& span, TimeRange part) {
                    add({.kind = kind,
                         .start = span.lacksStart ? std::nullopt : std::optional(part.start),
                         .end = span.lacksEnd ? std::nullopt : std::optional(part.end),
                         .process = trace_.tracks[id].key.process,
                         .thread = span.thread,
                         .name = catalog_.strings[span.name],
                         .stack = span.stack});
                });
            }
        }
    }

    void writeReadings() {
        for (const CounterTrack& counter : powerCounters(trace_)) {
            for (const CounterTrack::Reading& reading : counter.readings()) {
                addReading(reading.range, {}, counter.name(), reading.value, counter.unit());
            }
        }
        trace_.forEachRowOf(kPowerTasks, [this](const RowRef& task) {
            const ProcessId process = task.process(catalog_);
            const auto addFigure = [&](std::string_view name, ColumnId column,
                                       std::string_view unit) {
                addReading(intervalOf(task), process, name, task[column].number(), unit);
            };
            if (filter_.has(process)) {
                addFigure("CPU", kPowerTasks["cores"], "cores");
                addFigure("Wakeups", kPowerTasks["wakeups"], "/s");
                addFigure("Idle wakeups", kPowerTasks["idle-wakeups"], "/s");
                addFigure("Energy impact", kPowerTasks["energy-impact"], "");
            }
        });
    }

    void writeCounts() {
        trace_.forEachRowOf(kCallCounts, [this](const RowRef& total) {
            if (const ProcessId process = total.process(catalog_); filter_.has(process)) {
                add({.kind = "call count",
                     .process = process,
                     .name = catalog_.strings[total[kCallCounts["name"]].text()],
                     .value = std::to_string(total[kCallCounts["calls"]].bits),
                     .unit = "calls"});
            }
        });
    }

    void addReading(TimeRange range, ProcessId process, std::string_view name,
                    std::optional<double> value, std::string_view unit) {
        if (value && range.overlaps(range_)) {
            range = range.clippedTo(range_);
            add({.kind = "reading",
                 .start = range.start,
                 .end = range.end,
                 .process = process,
                 .name = name,
                 .value = fmt::format("{:.10g}", *value),
                 .unit = unit});
        }
    }

    void add(const Row& row) {
        const ProcessId process = row.thread ? catalog_[row.thread].process : row.process;
        const std::vector<std::string> cells{
            csvField(row.kind),
            row.start ? std::to_string(row.start->count()) : "",
            row.end ? std::to_string(row.end->count()) : "",
            process ? std::to_string(numberOf(catalog_[process].pid)) : "",
            process ? csvField(catalog_.strings[catalog_[process].name]) : "",
            row.thread ? std::to_string(numberOf(catalog_[row.thread].tid)) : "",
            row.thread ? csvField(catalog_.nameOf(row.thread)) : "",
            row.core ? std::to_string(row.core.index()) : "",
            row.core ? csvField(catalog_[row.core].kind.label()) : "",
            row.priority == Priority::Unknown ? "" : std::to_string(numberOf(row.priority)),
            csvField(row.name),
            row.value,
            csvField(row.unit),
            csvField(foldStack(catalog_, row.stack))};
        out_ << (std::exchange(isEmpty_, false) ? kHeading : "") << join(cells, ",") << '\n';
    }

    std::ostream& out_;
    const Trace& trace_;
    const Catalog& catalog_;
    SelectionFilter filter_;
    TimeRange range_;
    bool isEmpty_ = true;
};

} // namespace

void writeCsv(std::ostream& out, const ExportRequest& request) {
    CsvWriter(out, request).write();
}

} // namespace corelane
