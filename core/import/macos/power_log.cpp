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
    std::vector<CounterSeries>& counters = input_.facts.tools.counters;
    const auto [entry, isNew] = counterPlaces_.try_emplace(figure.name, counters.size());
    if (isNew) {
        counters.push_back({figure.name, std::string(figure.unit)});
    }
    auto& readings = counters[entry->second].readings;
    // The GPU's power is printed twice.
    if (readings.empty() || readings.back().range != range) {
        readings.push_back({range, figure.value});
    }
}

void PowerLog::addTask(TimeRange range, const PowerSample::Task& task) {
    constexpr std::int64_t kAllTasksPid = -2;
    TaskReading reading = task.reading;
    reading.range = range;
    if (!taskLimit_.admit(reading)) {
        noteImpossibleReading();
        return;
    }
    if (task.pid != kAllTasksPid) {
        reading.process = input_.internProcess(task.pid, task.name);
        input_.facts.tools.tasks.push_back(reading);
        return;
    }
    addFigure(range, {"All tasks CPU", "%", 100 * reading.cores});
    if (reading.interruptWakeups) {
        addFigure(range, {"All wakeups", "/s", *reading.interruptWakeups});
    }
    if (reading.idleWakeups) {
        addFigure(range, {"All idle wakeups", "/s", *reading.idleWakeups});
    }
}

void PowerLog::addPressure(TimeRange range, std::string_view level) {
    std::vector<ThermalSpan>& spans = input_.facts.thermal;
    const StringId state = input_.catalog.strings.intern(level);
    if (!spans.empty() && spans.back().state == state && spans.back().range.end == range.start) {
        spans.back().range.end = range.end;
    } else if (state) {
        spans.push_back({range, state});
    }
}

void PowerLog::noteImpossibleReading() {
    input_.facts.notes.warn("impossible-reading",
                            "A reading that is negative or impossibly large was skipped.");
}

} // namespace corelane::text
