#include "ui/timeline/core_row.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/preemption_marks.h"

namespace corelane::ui {
namespace {

constexpr int kBarTop = 1;
constexpr int kBarHeight = 15;

bool isSampled(const Trace& trace) {
    return trace.coreLaneSource == LaneSource::Samples;
}

QColor withheldColor() {
    return mix(theme().canvas, theme().alarm, 0.18);
}

/// As short as it can be, since few intervals are wide.
QString nameOn(const ViewState& state, const CoreInterval& interval) {
    if (interval.idle || interval.interrupt) {
        return interval.interrupt ? QObject::tr("interrupt") : QObject::tr("idle");
    }
    if (!interval.thread) {
        return QObject::tr("unknown");
    }
    const Catalog& catalog = state.trace().catalog;
    const QString thread = toQt(catalog.nameOf(interval.thread)).replace("Thread 0x", "0x");
    const ProcessId process = catalog[interval.thread].process;
    return process == state.processView().process ? thread
                                                  : toQt(catalog.nameOf(process)) + " · " + thread;
}

class CoreRow final : public Row {
public:
    explicit CoreRow(CoreId core) : core_(core) {}

    int height() const override { return kBarHeight + 2 * kBarTop; }

    void paint(const RowCanvas& canvas) const override {
        const Trace& trace = canvas.state.trace();
        const Selection& selection = canvas.state.selection();
        const double busy = busyShare(trace, {&core_, 1},
                                      selection.hasRange() ? selection.range : canvas.axis.range);
        canvas.drawLabel(height(), 26, QString("CPU %1").arg(core_.index()),
                         trace.coreLaneSource == LaneSource::RawArrivals
                             ? QString()
                             : toQt(formatPercent(busy)));
        paintUnrecorded(canvas);
        paintWithheld(canvas);
        paintBars(canvas);
        paintNames(canvas);
        paintPreemptionMarks(canvas, core_);
    }

    std::optional<Moment> momentAt(const ViewState& state, const RowPoint& point) const override {
        if (const auto mark = preemptionAt(state.trace(), core_, point);
            mark && point.y < height() / 2) {
            return mark;
        }
        return CoreMoment{core_, representativeTime(state.trace().coreLanes[core_], point)};
    }

    bool holds(const Moment& moment) const override {
        const auto* onCore = std::get_if<CoreMoment>(&moment);
        return onCore != nullptr && onCore->core == core_;
    }

private:
    /// Before its first switch, and after its table ends, a core may have been busy or idle.
    void paintUnrecorded(const RowCanvas& canvas) const {
        const Trace& trace = canvas.state.trace();
        const CoreLane& lane = trace.coreLanes[core_];
        const TimeRange unknown{0ns, lane.empty() ? 0ns : lane.intervals()[0].start};
        canvas.painter.fillRect(canvas.rectOf(canvas.axis.range, kBarTop + kBarHeight - 1, 1),
                                withAlpha(theme().line, 0.6));
        if (!isSampled(trace)) {
            canvas.hatchUnknown(unknown, kBarTop, kBarHeight);
            canvas.hatchUnknown({trace.scheduled.end, kMaxTime}, kBarTop, kBarHeight);
        }
        canvas.hatchLost(kBarTop, kBarHeight);
    }

    void paintWithheld(const RowCanvas& canvas) const {
        const std::vector<CoreMaskSpan>& masks = canvas.state.trace().coreMasks;
        auto mask = std::ranges::partition_point(masks, [&](const CoreMaskSpan& span) {
            return span.range.end <= canvas.axis.range.start;
        });
        for (; mask != masks.end() && mask->range.start < canvas.axis.range.end; ++mask) {
            if (!mask->allows(core_)) {
                const QRectF rect = canvas.rectOf(mask->range, kBarTop, kBarHeight);
                canvas.painter.fillRect(rect, withheldColor());
                canvas.drawTextIn(rect, QObject::tr("withheld"), theme().muted);
            }
        }
    }

    void paintBars(const RowCanvas& canvas) const {
        const Trace& trace = canvas.state.trace();
        const CoreUse& use = canvas.state.processView().coreUse;
        const CoreLane& lane = trace.coreLanes[core_];

        // Neighbouring threads get different shades, so that a switch between them shows.
        const QColor base = theme().of(trace.catalog[core_].kind.tier());
        const std::array shades{base.rgb(), mix(base, theme().canvas, 0.22).rgb(),
                                mix(base, theme().canvas, 0.08).rgb(),
                                mix(base, theme().canvas, 0.3).rgb(),
                                mix(base, theme().canvas, 0.15).rgb()};
        const QRgb others = theme().otherProcesses.rgb();

        BarImage bars = canvas.makeBars(kBarHeight);
        const std::vector<CoreUse::Shares> shares = use.sharesOf(core_, canvas.edges);
        std::array<BarImage::Part, 2> parts;
        const CoreInterval* current = nullptr;
        for (std::size_t x = 0; x < shares.size(); ++x) {
            const TimeRange pixel = canvas.pixel(x);
            if (!pixel.empty()) {
                if (shares[x].own > 0ns && (current == nullptr || current->end <= pixel.start)) {
                    current = lane.at(pixel.start);
                }
                const bool named = current != nullptr && current->thread && use.isOwn(*current);
                parts = {
                    {{ratio(shares[x].own, pixel.length()),
                      shades[named ? numberOf(trace.catalog[current->thread].tid) % shades.size()
                                   : 0]},
                     {ratio(shares[x].others, pixel.length()), others}}};
            }
            bars.setBar(static_cast<int>(x), parts);
        }
        canvas.drawBars(bars, kBarTop, kBarHeight);
        if (isSampled(trace)) {
            canvas.painter.fillRect(canvas.rectOf(canvas.axis.range, kBarTop, kBarHeight),
                                    sampledPattern());
        }
    }

    void paintNames(const RowCanvas& canvas) const {
        const Trace& trace = canvas.state.trace();
        canvas.forEachWideInterval(trace.coreLanes[core_], [&](const CoreInterval& interval) {
            const QString name = nameOn(canvas.state, interval);
            canvas.drawTextIn(canvas.rectOf(interval.range(), kBarTop, kBarHeight), name,
                              interval.idle ? theme().muted : Qt::white);
        });
    }

    CoreId core_;
};

} // namespace

std::unique_ptr<Row> makeCoreRow(CoreId core) {
    return std::make_unique<CoreRow>(core);
}

std::vector<LegendEntry> coreLegend(const ViewState& state, CoreTier tier) {
    const Trace& trace = state.trace();
    const ProcessId process = state.processView().process;
    std::vector<LegendEntry> legend{
        {process ? toQt(trace.catalog.nameOf(process)) : QObject::tr("Busy"), theme().of(tier)}};
    const auto ranBeside = [process](const ProcessSummary& other) {
        return other.process != process && (other.cpu > 0ns || other.samples.count > 0);
    };
    if (process && std::ranges::any_of(state.document()->summary.processes, ranBeside)) {
        legend.push_back({QObject::tr("Other processes"), theme().otherProcesses});
    }
    if (!trace.coreMasks.empty()) {
        legend.push_back({QObject::tr("Withheld"), withheldColor()});
    }
    if (trace.hasThreadStates()) {
        std::ranges::copy(preemptionLegend(), std::back_inserter(legend));
    }
    return legend;
}

} // namespace corelane::ui
