#include "core/import/macos/power_log.h"

namespace corelane::text {

void PowerLog::add(const PowerSample& sample) {
    if (sample.elapsed <= 0ns || sample.elapsed > kMaxTime - end_) {
        input_.facts.notes.warn(
            "sample-without-length",
            "A powermetrics sample that does not say how long it took was skipped.");
        return;
    }
    const TimeRange range = place(sample);
    input_.facts.cover(range);
    ++input_.facts.rows;
    counters_.clear();
    for (const PowerSample::Figure& figure : sample.figures) {
        addFigure(range, figure);
    }
    for (const PowerSample::Task& task : sample.tasks) {
        addTask(range, task);
    }
    addPressure(range, sample.thermalPressure);
}

void PowerLog::setMachine(std::string_view model) {
    std::string& device = input_.builder.runs[input_.facts.run].info.device;
    device = device.empty() ? printable(model) : device;
}

void PowerLog::assignCore(std::uint64_t number, std::string_view cluster) {
    const CoreKind kind(cluster.substr(0, cluster.find_first_of("0123456789-")));
    const CoreId core = kind.known() ? input_.catalog.internCore(number) : CoreId();
    if (core && assigned_.insert(core).second) {
        input_.catalog.setCoreKind(core, kind, Certainty::Recorded);
        input_.facts.coresNamed.emplace_back(core, kind);
    }
}

TimeRange PowerLog::place(const PowerSample& sample) {
    // A stamp has whole seconds, so it only shows a pause that is longer than its own error.
    constexpr Nanos kHalfSecond = 500ms;
    constexpr Nanos kShortestPause = 2s;
    Nanos start = end_;
    if (sample.stamp) {
        const Nanos stamped = *sample.stamp + kHalfSecond - sample.elapsed;
        const std::optional<Nanos> time = input_.sinceStart(
            ClockKind::Wall, input_.facts.clock.kind == ClockKind::Wall ? stamped : stamped - end_);
        if (time > end_ + kShortestPause && *time < kMaxTime - sample.elapsed) {
            start = *time;
        }
    }
    end_ = start + sample.elapsed;
    return {start, end_};
}

void PowerLog::addFigure(TimeRange range, const PowerSample::Figure& figure) {
    if (!isPossibleFigure(figure.value)) {
        noteImpossibleReading();
        return;
    }
    // The GPU's power is printed twice.
    if (counters_.insert(figure.name).second) {
        StringPool& strings = input_.catalog.strings;
        addToolRow(input_.facts.data, kPowerCounters,
                   {startCell(range.start), lengthCell(range.length()),
                    Value::of(ValueKind::Text, strings.intern(figure.name)),
                    Value::ofDecimal(figure.value),
                    Value::of(ValueKind::Text, strings.intern(figure.unit))});
    }
}

/// An exec changes a name too, but then the task is in both samples.
ProcessId PowerLog::processOf(const PowerSample::Task& task, TimeRange range) {
    const auto [last, isNew] = lastReadings_.try_emplace(task.pid);
    if (!isNew && task.pid > 0 && last->second.name != task.name &&
        last->second.end < range.start) {
        input_.catalog.addProcess(static_cast<Pid>(task.pid));
        input_.facts.notes.info("reused-pid", "A pid that returns under another name, after a "
                                              "sample without it, is taken for a new process.");
    }
    last->second = {task.name, range.end};
    return input_.internProcess(task.pid, task.name);
}

void PowerLog::addTask(TimeRange range, const PowerSample::Task& task) {
    constexpr std::int64_t kAllTasksPid = -2;
    std::array row{startCell(range.start),
                   lengthCell(range.length()),
                   Value(),
                   decimalCell(task.cores),
                   decimalCell(task.interruptWakeups),
                   decimalCell(task.idleWakeups),
                   decimalCell(task.energyImpact),
                   decimalCell(task.performanceShare),
                   countCell(task.latencyTier)};
    if (!taskLimit_.admit(row)) {
        noteImpossibleReading();
        return;
    }
    if (task.pid != kAllTasksPid) {
        row[kPowerTasks["process"].index()] = Value::of(ValueKind::Process, processOf(task, range));
        toolTableIn(input_.facts.data, kPowerTasks).append(row);
        return;
    }
    addFigure(range, {"All tasks CPU", "%", 100 * task.cores});
    if (task.interruptWakeups) {
        addFigure(range, {"All wakeups", "/s", *task.interruptWakeups});
    }
    if (task.idleWakeups) {
        addFigure(range, {"All idle wakeups", "/s", *task.idleWakeups});
    }
}

void PowerLog::addPressure(TimeRange range, std::string_view level) {
    const StringId state = input_.catalog.strings.intern(level);
    if (state == pressure_ && pressureRange_.end == range.start) {
        pressureRange_.end = range.end;
        return;
    }
    finish();
    pressure_ = state;
    pressureRange_ = range;
}

void PowerLog::finish() {
    if (const StringId state = std::exchange(pressure_, {})) {
        addToolRow(input_.facts.data, kThermalPressure,
                   {startCell(pressureRange_.start), lengthCell(pressureRange_.length()),
                    Value::of(ValueKind::Text, state)});
    }
}

void PowerLog::noteImpossibleReading() {
    input_.facts.notes.warn("impossible-reading",
                            "A reading that is negative or impossibly large was skipped.");
}

} // namespace corelane::text
