#include "ui/timeline/rows/counter_rows.h"

#include "core/analysis/overview/activity.h"
#include "core/analysis/overview/task_use.h"
#include "core/analysis/timeline/table_lanes.h"
#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/rows/state_rows.h"

namespace corelane::ui {
namespace {

struct Counter {
    QString name;
    /// Takes the formatted value.
    QString meaning;
    std::function<QString(double)> format;
    std::shared_ptr<const CounterTrack> track{};
    /// What the readings are rows of, if a click is to inspect them.
    std::shared_ptr<const TableView> table{};
    /// Its states are drawn under the bars.
    ProcessId process{};
    int stripHeight = 0;
    /// The least value at the top of the chart, so that next to nothing does not look like a lot.
    double minScale = 0;
};

class CounterRow final : public Row {
public:
    explicit CounterRow(Counter counter) : counter_(std::move(counter)) {
        peak_ = highestIn(TimeRange::everything()).value_or(0);
    }

    int height() const override { return kChartHeight + counter_.stripHeight; }

    void paint(RowCanvas& canvas) const override {

        canvas.drawLabel(height(), 26, counter_.name, counter_.format(peak_));
        canvas.painter.fillRect(canvas.rectOf(canvas.axis.range, kChartHeight - 1, 1),
                                theme().line);
        // Bars rise from the lowest reading where that is negative.
        const double floor = std::min(counter_.track->lowest(), 0.0);
        const double scale = std::max(peak_, counter_.minScale) - floor;
        const std::vector<Nanos> edges = canvas.axis.edges(static_cast<int>(canvas.grid.columns()));
        std::vector<Portion> shares(canvas.grid.columns());
        for (std::size_t x = 0; x < shares.size() && scale > 0; ++x) {
            shares[x] =
                portionOf((highestIn({edges[x], edges[x + 1]}).value_or(floor) - floor) / scale);
        }
        const QRgb color = mix(theme().of(CoreTier::Unknown), theme().canvas, 0.3).rgb();
        canvas.drawBars({.layers = {{shares, color}}}, kMargin, kChartHeight - 1 - kMargin);
        if (counter_.stripHeight > 0) {
            paintStateStrip(canvas, counter_.process, kChartHeight, counter_.stripHeight);
        }
    }

    QString toolTip(const ViewState& state, const RowPoint& point) const override {
        if (point.y >= kChartHeight && !point.onLabel) {
            return describeStateAt(state, counter_.process, point);
        }
        const std::optional<double> value = point.onLabel ? peak_ : highestIn(point.within(0));
        const QString lead =
            point.onLabel ? QObject::tr("%1, at its peak: ").arg(counter_.name) : QString();
        return value ? "<nobr>" +
                           (lead + counter_.meaning.arg(counter_.format(*value))).toHtmlEscaped()
                     : QString();
    }

    std::optional<Moment> momentAt(const ViewState&, const RowPoint& point) const override {
        const CounterTrack::Reading* reading = counter_.track->highestIn(point.within(0));
        if (reading == nullptr || !counter_.table) {
            return std::nullopt;
        }
        return RowMoment{counter_.table, reading->row, reading->range.start};
    }

private:
    static constexpr int kChartHeight = 25;
    static constexpr int kMargin = 4;

    std::optional<double> highestIn(TimeRange range) const {
        const CounterTrack::Reading* reading = counter_.track->highestIn(range);
        return reading != nullptr ? std::optional(reading->value) : std::nullopt;
    }

    Counter counter_;
    double peak_ = 0;
};

std::function<QString(double)> formatIn(std::string_view unit) {
    return [unit = std::string(unit)](double value) {
        return toQt(formatReading(value, unit));
    };
}

} // namespace

std::unique_ptr<Row> makeActivityRow(const ViewState& state, ProcessId process) {
    const Trace& trace = state.trace();
    Counter counter{
        toQt(trace.catalog.nameOf(process)),
        "%1 " + QObject::tr("of one core (pid %1)").arg(numberOf(trace.catalog[process].pid)),
        [](double cores) {
            return toQt(formatPercent(cores));
        }};
    counter.process = process;
    counter.stripHeight = heightOfStateStrip(state.stateHistory().stripOf(process));
    counter.minScale = 1;
    std::vector<CounterTrack::Reading> readings;
    for (const CpuReading& reading : cpuReadings(trace, process)) {
        readings.push_back({reading.range, reading.cores});
    }
    counter.track = std::make_shared<const CounterTrack>("", "", process, std::move(readings));
    return std::make_unique<CounterRow>(std::move(counter));
}

std::unique_ptr<Row> makeCounterRow(const TableLanes& lanes, std::size_t counter) {
    using Track = std::shared_ptr<const CounterTrack>;
    const CounterTrack& track = lanes.counters[counter];
    // The figure beside the name has its unit, and the name has little room.
    QString name = toQt(track.name());
    for (const char* word : {" frequency", "-per-second", "bytes-", "physical-"}) {
        name.remove(word);
    }
    Counter row{name, "%1", formatIn(track.unit()), Track(lanes.shared_from_this(), &track),
                lanes.table};
    row.minScale = track.unit() == "%" ? 100 : 0;
    return std::make_unique<CounterRow>(std::move(row));
}

std::unique_ptr<Row> makeTaskRow(const Trace& trace, ProcessId process, ColumnId figure,
                                 std::string_view unit) {
    std::vector<CounterTrack::Reading> readings;
    for (const RowRef& row : taskReadingsOf(trace, process)) {
        if (const std::optional<double> value = row[figure].number()) {
            readings.push_back({intervalOf(row), *value});
        }
    }
    return std::make_unique<CounterRow>(Counter{
        toQt(trace.catalog.nameOf(process)),
        "%1 " + QObject::tr("(pid %1)").arg(numberOf(trace.catalog[process].pid)), formatIn(unit),
        std::make_shared<const CounterTrack>("", "", process, std::move(readings))});
}

} // namespace corelane::ui
