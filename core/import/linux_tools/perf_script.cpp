#include "core/import/linux_tools/perf_calls.h"
#include "core/import/linux_tools/perf_scheduler.h"
#include "core/import/text/formats.h"

#include <fmt/format.h>

namespace corelane::text {
namespace {

/// "sched:sched_switch" is a tracepoint, and "cycles:uppp" a counter with modifiers.
bool isTracepoint(std::string_view event) {
    const std::size_t colon = event.find(':');
    return colon != kNowhere && event.find_first_not_of("ukhIGHpPSDWeb", colon + 1) != kNowhere;
}

WeightUnit unitOfPeriod(std::string_view event) {
    if (event.starts_with("cpu-clock") || event.starts_with("task-clock")) {
        return WeightUnit::Nanoseconds;
    }
    const bool countsCycles = event.starts_with("cycles") || event.starts_with("cpu-cycles") ||
                              contains(event, "/cycles");
    return countsCycles ? WeightUnit::Cycles : WeightUnit::Events;
}

/// The records of one event that no tracker took.
struct EventSamples {
    Column<Sample> samples;
    bool hasPeriods = true;
    bool hasTimes = true;
    bool hasStacks = false;
};

class ScriptReader {
public:
    explicit ScriptReader(TextInput& input)
        : input_(input),
          facts_(input.facts),
          tasks_(input),
          scheduler_(input, tasks_),
          calls_(input, tasks_) {}

    void read() {
        while (const std::optional<std::string_view> line = input_.next()) {
            calls_.seeText(*line);
            if (line->empty()) {
                finishRecord(); // Frames after this have lost their header.
                continue;
            }
            if (line->starts_with('#')) {
                continue;
            }
            if (line->front() != '\t' && parsePerfHeader(*line)) {
                finishRecord();
                headerLine_ = *line;
                header_ = parsePerfHeader(headerLine_);
            } else if (const auto frame = header_ ? parsePerfFrame(*line) : std::nullopt) {
                frames_.push_back(internFrame(input_.catalog, *frame));
            } else {
                input_.skipLine();
            }
        }
        finishRecord();
        finish();
    }

private:
    void finishRecord() {
        if (const std::optional<PerfHeader> header = std::exchange(header_, std::nullopt)) {
            // Without a call chain, the one frame follows on the header's line.
            if (const auto frame = frames_.empty() && !isTracepoint(header->event)
                                       ? parsePerfFrame(header->fields)
                                       : std::nullopt) {
                frames_.push_back(internFrame(input_.catalog, *frame));
            }
            addRecord(*header, input_.catalog.stacks.intern(frames_));
        }
        frames_.clear();
    }

    std::optional<Nanos> timeOf(const PerfHeader& header) {
        if (!header.time) {
            return std::nullopt;
        }
        // perf sorts its events, but for the odd late one.
        const std::optional<Nanos> time =
            input_.sinceStart(ClockKind::Uptime, std::max(*header.time, facts_.clock.origin));
        if (time) {
            facts_.cover({*time, *time});
        }
        return time;
    }

    ThreadId threadOf(const PerfHeader& header) {
        if (!header.tid) {
            return {};
        }
        if (header.pid) {
            tasks_.setPid(*header.tid, *header.pid);
            hasPids_ = true;
        }
        const ThreadId thread = tasks_.thread(*header.tid, header.comm);
        if (header.tid == 0) {
            input_.catalog.markIdleThread(thread, CoreId(0));
        }
        return thread;
    }

    void addRecord(const PerfHeader& header, StackId stack) {
        if (header.event.starts_with("PERF_RECORD_LOST")) {
            facts_.notes.warn("lost-events", "perf lost events, so totals are too low.");
            return;
        }
        // The side events that --show-task-events and its like print may all have the time 0.
        if (header.event.starts_with("PERF_RECORD_") && header.event != "PERF_RECORD_SWITCH") {
            facts_.notes.info("unused-event", "perf's records of tasks and mappings are not used.");
            return;
        }
        ++facts_.rows;
        const ThreadId thread = threadOf(header);
        const std::optional<Nanos> time = timeOf(header);
        if (time && (scheduler_.add(header, *time, thread, stack) ||
                     calls_.add(header, *time, thread, stack))) {
            return;
        }
        EventSamples& event = events_[std::string(header.event)];
        event.hasPeriods = event.hasPeriods && header.period;
        event.hasTimes = event.hasTimes && time;
        event.hasStacks = event.hasStacks || stack;
        event.samples.append(
            {.time = time.value_or(0ns),
             .stack = stack,
             .thread = thread,
             .weight = std::min(header.period.value_or(1), Sample::kMaxWeight),
             .core = header.cpu ? input_.catalog.internCore(*header.cpu) : CoreId()});
    }

    /// Different events are never added. A counter beats a tracepoint, and then the commonest wins.
    void chooseSamples(bool hasWaits) {
        const auto rank = [](const auto& entry) {
            return std::tuple(!isTracepoint(entry.first), entry.second.hasStacks,
                              entry.second.samples.size());
        };
        auto best = std::ranges::max_element(events_, {}, rank);
        if (best != events_.end() && isTracepoint(best->first) &&
            (hasWaits || !best->second.hasStacks)) {
            best = events_.end();
        }
        for (auto entry = events_.begin(); entry != events_.end(); ++entry) {
            if (entry == best) {
                takeSamples(entry->first, entry->second);
            } else if (isTracepoint(entry->first)) {
                facts_.notes.info("unused-event",
                                  fmt::format("The event {} is not used.", printable(entry->first)),
                                  entry->second.samples.size());
            } else {
                facts_.notes.warn(
                    "other-event",
                    fmt::format("Samples are those of {}. Those of {} are not added to them; "
                                "`perf script --per-event-dump` writes a file for each event.",
                                printable(best->first), printable(entry->first)),
                    entry->second.samples.size());
            }
        }
    }

    void takeSamples(std::string_view name, EventSamples& event) {
        facts_.sampleSource = SampleSource::TimedTool;
        facts_.weightUnit = event.hasPeriods ? unitOfPeriod(name) : WeightUnit::Samples;
        facts_.sampling.hasTimes = event.hasTimes;
        facts_.samples = std::move(event.samples);
        for (Sample& sample : facts_.samples) {
            sample.weight = event.hasPeriods ? sample.weight : 1;
        }
    }

    void finish() {
        const std::vector<PerfScheduler::Wait> waits = scheduler_.finish();
        chooseSamples(!waits.empty());
        for (const auto& [range, thread, stack] : waits) {
            tasks_.addSpan(
                SpanKind::ThreadNarrative,
                {.start = range.start, .end = range.end, .stack = stack, .thread = thread});
        }
        calls_.finish();
        tasks_.finish(hasPids_ ? "It was only named by the events of others."
                               : "`perf script -F +pid` prints it.");
        input_.catalog.coresAreAlike = true;
    }

    TextInput& input_;
    Facts& facts_;
    Tasks tasks_;
    bool hasPids_ = false;
    PerfScheduler scheduler_;
    PerfCalls calls_;
    /// The header points into the line, which is kept while the frames are read.
    std::string headerLine_;
    std::optional<PerfHeader> header_;
    std::vector<FrameId> frames_;
    std::map<std::string, EventSamples> events_;
};

} // namespace

bool isPerfScript(const Head& head) {
    std::size_t timed = 0;
    std::size_t untimed = 0;
    std::size_t frames = 0;
    std::size_t others = 0;
    for (const std::string& line : head.lines()) {
        if (const std::optional<PerfHeader> header = parsePerfHeader(line)) {
            ++(header->time ? timed : untimed);
        } else if (indentOf(line) > 0 && parsePerfFrame(line)) {
            ++frames;
        } else if (!line.starts_with('#')) {
            ++others;
        }
    }
    // Without a time, a header is too much like any other line to go by.
    return (timed > 0 || (untimed > 0 && frames > 0)) && timed + frames > 2 * others;
}

void readPerfScript(TextInput& input) {
    ScriptReader(input).read();
}

} // namespace corelane::text
