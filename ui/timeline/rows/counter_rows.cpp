#include "ui/timeline/rows/counter_rows.h"

#include "core/analysis/overview/activity.h"
#include "core/analysis/overview/task_use.h"
#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

struct Bar {
    TimeRange range;
    double value = 0;
};

struct Counter {
    QString name;
    /// Takes the formatted value.
    QString meaning;
    std::function<QString(double)> format;
    /// In time order.
    std::vector<Bar> bars{};
    std::vector<TimeRange> naps{};
    /// The least value at the top of the chart, so that next to nothing does not look like a lot.
    double minScale = 0;
};

class CounterRow final : public Row {
public:
    explicit CounterRow(Counter counter) : counter_(std::move(counter)) {
        for (const Bar& bar : counter_.bars) {
            peak_ = std::max(peak_, bar.value);
        }
    }

    int height() const override { return 28; }

    void paint(RowCanvas& canvas) const override {
        constexpr int kMargin = 3;
        canvas.drawLabel(height(), 26, counter_.name, counter_.format(peak_));
        for (const TimeRange nap : counter_.naps) {
            if (nap.overlaps(canvas.axis.range)) {
                const QRectF band = canvas.rectOf(nap, kMargin, height() - 2 * kMargin);
                canvas.painter.fillRect(band, withAlpha(theme().nap, 0.2));
                canvas.drawTextIn(band, QObject::tr("App Nap · recorded"), theme().text);
            }
        }
        canvas.painter.fillRect(canvas.rectOf(canvas.axis.range, height() - kMargin, 1),
                                theme().line);
        const double scale = std::max(peak_, counter_.minScale);
        const std::vector<Nanos> edges = canvas.axis.edges(static_cast<int>(canvas.grid.columns()));
        std::vector<Portion> shares(canvas.grid.columns());
        for (std::size_t x = 0; x < shares.size() && scale > 0; ++x) {
            shares[x] = portionOf(highestIn({edges[x], edges[x + 1]}).value_or(0) / scale);
        }
        const QRgb color = mix(theme().of(CoreTier::Unknown), theme().canvas, 0.3).rgb();
        canvas.drawBars({.layers = {{shares, color}}}, kMargin, height() - 2 * kMargin);
    }

    QString toolTip(const ViewState&, const RowPoint& point) const override {
        const std::optional<double> value = point.onLabel ? peak_ : highestIn(point.within(0));
        const QString lead =
            point.onLabel ? QObject::tr("%1, at its peak: ").arg(counter_.name) : QString();
        return value ? "<nobr>" +
                           (lead + counter_.meaning.arg(counter_.format(*value))).toHtmlEscaped()
                     : QString();
    }

private:
    std::optional<double> highestIn(TimeRange range) const {
        std::optional<double> highest;
        auto bar = std::ranges::partition_point(
            counter_.bars, [range](const Bar& b) { return b.range.end <= range.start; });
        for (; bar != counter_.bars.end() &&
               bar->range.start < std::max(range.end, range.start + 1ns);
             ++bar) {
            highest = std::max(highest.value_or(0), bar->value);
        }
        return highest;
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

std::unique_ptr<Row> makeActivityRow(const Trace& trace, ProcessId process) {
    Counter counter{
        toQt(trace.catalog.nameOf(process)),
        "%1 " + QObject::tr("of one core (pid %1)").arg(numberOf(trace.catalog[process].pid)),
        [](double cores) {
            return toQt(formatPercent(cores));
        }};
    counter.naps = recordedNaps(trace, process);
    counter.minScale = 1;
    for (const CpuReading& reading : cpuReadings(trace, process)) {
        counter.bars.push_back({reading.range, reading.cores});
    }
    return std::make_unique<CounterRow>(std::move(counter));
}

std::unique_ptr<Row> makeLoadRow(const Trace& trace) {
    Counter counter{QObject::tr("System load"), QObject::tr("a load of %1"), [](double load) {
                        return QString::number(load, 'f', 1);
                    }};
    for (const LoadReading& reading : trace.load) {
        counter.bars.push_back({reading.range, reading.load});
    }
    return std::make_unique<CounterRow>(std::move(counter));
}

std::unique_ptr<Row> makeCounterRow(const CounterSeries& series) {
    // The figure beside the name says MHz, and the name has little room.
    Counter counter{toQt(series.name).remove(" frequency"), "%1", formatIn(series.unit)};
    counter.minScale = series.unit == "%" ? 100 : 0;
    for (const auto& [range, value] : series.readings) {
        counter.bars.push_back({range, value});
    }
    return std::make_unique<CounterRow>(std::move(counter));
}

std::unique_ptr<Row> makeTaskRow(const Trace& trace, ProcessId process, TaskFigure figure,
                                 std::string_view unit) {
    Counter counter{toQt(trace.catalog.nameOf(process)),
                    "%1 " + QObject::tr("(pid %1)").arg(numberOf(trace.catalog[process].pid)),
                    formatIn(unit)};
    for (const TaskReading& reading : trace.tools.tasks) {
        if (reading.process == process && reading.*figure) {
            counter.bars.push_back({reading.range, *(reading.*figure)});
        }
    }
    return std::make_unique<CounterRow>(std::move(counter));
}

} // namespace corelane::ui
