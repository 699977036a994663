#pragma once

#include "core/import/text/text_input.h"
#include "core/model/tables/reading_limits.h"

namespace corelane::text {

/// One sample of powermetrics, in either of its encodings.
struct PowerSample {
    struct Figure {
        std::string name;
        std::string_view unit;
        double value = 0;
    };

    struct Task {
        std::int64_t pid = 0;
        std::string name;
        // As the columns of kPowerTasks.
        double cores = 0;
        std::optional<double> interruptWakeups{};
        std::optional<double> idleWakeups{};
        std::optional<double> energyImpact{};
        std::optional<double> performanceShare{};
        std::optional<std::uint64_t> latencyTier{};
    };

    /// The wall-clock time of its end, cut down to a whole second.
    std::optional<Nanos> stamp;
    Nanos elapsed{};
    std::vector<Figure> figures;
    std::vector<Task> tasks;
    std::string thermalPressure;
};

/// Lays samples end to end, and turns them into facts.
class PowerLog {
public:
    explicit PowerLog(TextInput& input) : input_(input) {}

    void add(const PowerSample& sample);
    /// Call it after the last sample.
    void finish();
    void setMachine(std::string_view model);
    /// The cluster is named like "P0-Cluster".
    void assignCore(std::uint64_t number, std::string_view cluster);

private:
    struct LastReading {
        std::string name;
        Nanos end{};
    };

    ProcessId processOf(const PowerSample::Task& task, TimeRange range);
    TimeRange place(const PowerSample& sample);
    void addFigure(TimeRange range, const PowerSample::Figure& figure);
    void addTask(TimeRange range, const PowerSample::Task& task);
    void addPressure(TimeRange range, std::string_view level);
    void noteImpossibleReading();

    TextInput& input_;
    Nanos end_{};
    TaskReadingLimit taskLimit_;
    std::set<CoreId> assigned_;
    /// By pid.
    std::map<std::int64_t, LastReading> lastReadings_;
    /// The counters that the latest sample has given.
    std::set<std::string> counters_;
    /// The stretch of one thermal pressure that is still growing.
    TimeRange pressureRange_;
    StringId pressure_;
};

} // namespace corelane::text
