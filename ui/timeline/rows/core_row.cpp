#include "ui/timeline/rows/core_row.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/paint/preemption_marks.h"

#include <algorithm>
#include <array>

namespace corelane::ui {
namespace {

constexpr int kCoreBarTop = 1;
constexpr int kCoreBarHeight = 15;

bool isSampled(const Trace& trace) {
    return trace.coreLaneSource == LaneSource::Samples;
}

QColor withheldColor() {
    return mix(theme().canvas, theme().alarm, 0.18);
}

/// While some threads are lit, all else steps back.
QColor dimmed(const TimelineStyle& style, const QColor& color) {
    constexpr double kDimming = 0.68;
    return style.lit().empty() ? color : mix(color, theme().canvas, kDimming);
}

/// Where the colours mean something else, that of the core's kind would mislead.
QColor litColor(const TimelineStyle& style, CoreTier tier) {
    return style.coloring() == Coloring::CoreKind ? theme().of(tier) : theme().text;
}

/// As short as it can be, since few intervals are wide.
QString shortNameOf(const ViewState& state, ThreadId thread) {
    const Catalog& catalog = state.trace().catalog;
    const QString name = toQt(catalog.nameOf(thread)).replace("Thread 0x", "0x");
    const ProcessId process = catalog[thread].process;
    return process == state.processView().process ? name
                                                  : toQt(catalog.nameOf(process)) + " · " + name;
}

QString nameOn(RowCanvas& canvas, const CoreInterval& interval) {
    if (interval.idle || interval.interrupt) {
        return interval.interrupt ? QObject::tr("interrupt") : QObject::tr("idle");
    }
    return canvas.nameOf(interval.thread, [&] {
        return interval.thread ? shortNameOf(canvas.state, interval.thread)
                               : QObject::tr("unknown");
    });
}

class CoreRow final : public Row {
public:
    explicit CoreRow(CoreId core) : core_(core) {}

    int height() const override { return kCoreBarHeight + 2 * kCoreBarTop; }
    CoreId core() const override { return core_; }

    void paint(RowCanvas& canvas) const override {
        const Trace& trace = canvas.state.trace();
        const Selection& selection = canvas.state.selection();
        const double busy = busyShare(trace, {&core_, 1},
                                      selection.hasRange() ? selection.range : canvas.axis.range);
        canvas.drawLabel(
            height(), 26, QString("CPU %1").arg(core_.index()),
            trace.coreLaneSource == LaneSource::RawArrivals ? QString() : toQt(formatPercent(busy)),
            {}, isIn(selection) ? Face::Bold : Face::Normal);
        paintUnrecorded(canvas);
        paintWithheld(canvas);
        const ColumnShares& shares = canvas.read(canvas.style.sharesOf(core_));
        paintWork(canvas, shares);
        paintNames(canvas, shares);
        paintPreemptionMarks(canvas, core_);
    }

    std::optional<Moment> momentAt(const ViewState& state, const RowPoint& point) const override {
        if (const auto mark = preemptionAt(state.trace(), core_, point);
            mark && point.y < height() / 2) {
            return mark;
        }
        return CoreMoment{core_, representativeTime(state.trace().coreLanes[core_], point)};
    }

    /// Among slices too thin to aim at, every move of the pointer would light another thread.
    ThreadId threadAt(const ViewState& state, const RowPoint& point) const override {
        constexpr int kNarrowestAimedAt = 3;
        const std::optional<CoreInterval> slice = state.trace().coreLanes[core_].at(point.time);
        const bool isAimedAt = !point.onLabel && slice && !slice->idle &&
                               slice->range().length() >= kNarrowestAimedAt * point.pixelLength;
        return isAimedAt ? slice->thread : ThreadId();
    }

    bool holds(const Moment& moment) const override {
        const auto* onCore = std::get_if<CoreMoment>(&moment);
        return onCore != nullptr && onCore->core == core_;
    }

private:
    /// Before its first switch, and after its table ends, a core may have been busy or idle.
    void paintUnrecorded(RowCanvas& canvas) const {
        const Trace& trace = canvas.state.trace();
        const CoreLane& lane = trace.coreLanes[core_];
        const TimeRange unknown{0ns, lane.empty() ? 0ns : lane.intervals()[0].start};
        canvas.painter.fillRect(
            canvas.rectOf(canvas.axis.range, kCoreBarTop + kCoreBarHeight - 1, 1),
            mix(theme().canvas, theme().line, 0.6));
        if (!isSampled(trace)) {
            canvas.hatchUnknown(unknown, kCoreBarTop, kCoreBarHeight);
            canvas.hatchUnknown({trace.scheduled.end, kMaxTime}, kCoreBarTop, kCoreBarHeight);
        }
        canvas.hatchLost(kCoreBarTop, kCoreBarHeight);
    }

    void paintWithheld(RowCanvas& canvas) const {
        const std::vector<CoreMaskSpan>& masks = canvas.state.trace().coreMasks;
        auto mask = std::ranges::partition_point(masks, [&](const CoreMaskSpan& span) {
            return span.range.end <= canvas.axis.range.start;
        });
        for (; mask != masks.end() && mask->range.start < canvas.axis.range.end; ++mask) {
            if (!mask->allows(core_)) {
                const QRectF rect = canvas.rectOf(mask->range, kCoreBarTop, kCoreBarHeight);
                canvas.painter.fillRect(rect, withheldColor());
                canvas.drawTextIn(rect, QObject::tr("withheld"), theme().muted);
            }
        }
    }

    CoreTier tier(const RowCanvas& canvas) const {
        return canvas.state.trace().catalog[core_].kind.tier();
    }

    /// Shows the switches between slices of one colour: by a slightly different lightness for
    /// each thread, or by a pale seam where lightness has a meaning.
    std::vector<QRgb> tintsOf(const RowCanvas& canvas, const ColumnShares& shares) const {
        constexpr std::array kLightening{0.0, 0.18, 0.06, 0.24, 0.12};
        constexpr std::size_t kNarrowestSeamed = 8;
        std::array<QRgb, kLightening.size()> ofThread{};
        std::ranges::transform(kLightening, ofThread.begin(), [&](double share) {
            return dimmed(canvas.style, mix(theme().of(tier(canvas)), theme().canvas, share)).rgb();
        });
        const Trace& trace = canvas.state.trace();
        std::vector<QRgb> tints(canvas.grid.columns());
        for (const auto& [index, range, shade] : shares.distinct()) {
            const auto [first, end] = canvas.grid.columnsOf(range);
            const ThreadId thread = trace.coreLanes[core_].intervals()[index].thread;
            if (shade && shade->kind == Shade::Kind::Tier && thread) {
                std::ranges::fill(std::span(tints).subspan(first, end - first),
                                  ofThread[numberOf(trace.catalog[thread].tid) % ofThread.size()]);
            } else if (shade && first > 0 && end >= first + kNarrowestSeamed) {
                tints[first] =
                    mix(dimmed(canvas.style, colorOf(*shade)), theme().canvas, 0.5).rgb();
            }
        }
        return tints;
    }

    void paintWork(RowCanvas& canvas, const ColumnShares& shares) const {
        const std::vector<QRgb> tints = tintsOf(canvas, shares);
        Bars bars = canvas.barsOf(shares);
        bars.tints = tints;
        for (BarLayer& layer : bars.layers) {
            layer.color = dimmed(canvas.style, layer.color).rgb();
        }
        canvas.drawBars(bars, kCoreBarTop, kCoreBarHeight);
        if (const std::span<const Portion> lit = canvas.litShares(core_); !lit.empty()) {
            canvas.drawBars({.layers = {{lit, litColor(canvas.style, tier(canvas)).rgb()}},
                             .minShare = bars.minShare},
                            kCoreBarTop, kCoreBarHeight);
        }
        if (isSampled(canvas.state.trace())) {
            canvas.stripeAsSampled(kCoreBarTop, kCoreBarHeight);
        }
    }

    void paintNames(RowCanvas& canvas, const ColumnShares& shares) const {
        const TimelineStyle::LitThreads& lit = canvas.style.lit();
        for (const auto& [index, range, shade] : shares.distinct()) {
            if (!canvas.hasRoomForName(range)) {
                continue;
            }
            const CoreInterval& interval = canvas.state.trace().coreLanes[core_].intervals()[index];
            QColor ink = theme().muted;
            if (lit.contains(interval.thread)) {
                ink = inkOn(litColor(canvas.style, tier(canvas)));
            } else if (shade && lit.empty()) {
                ink = inkOn(colorOf(*shade));
            }
            canvas.drawTextIn(canvas.rectOf(range, kCoreBarTop, kCoreBarHeight),
                              nameOn(canvas, interval), ink);
        }
    }

    CoreId core_;
};

Legend legendOfWork(const ViewState& state, const TimelineStyle& style, const CoreGroup& group) {
    std::set<Shade> shades;
    for (const CoreId core : group.cores) {
        const std::span<const Shade> own = style.sharesOf(core).shades();
        shades.insert(own.begin(), own.end());
    }
    Legend legend = legendOf(shades, state.trace(), style);
    if (!shades.empty() && shades.begin()->kind == Shade::Kind::Tier) {
        const ProcessId process = state.processView().process;
        legend.front().text =
            process ? toQt(state.trace().catalog.nameOf(process)) : QObject::tr("Busy");
    }
    for (LegendEntry& entry : legend) {
        entry.color = dimmed(style, entry.color);
    }
    return legend;
}

} // namespace

std::unique_ptr<Row> makeCoreRow(CoreId core) {
    return std::make_unique<CoreRow>(core);
}

Legend coreLegend(const ViewState& state, const TimelineStyle& style, const CoreGroup& group) {
    const Trace& trace = state.trace();
    Legend legend;
    if (const TimelineStyle::LitThreads& lit = style.lit(); !lit.empty()) {
        legend.push_back({lit.size() == 1 ? shortNameOf(state, lit.begin()->first)
                                          : toQt(countOf(lit.size(), "thread")),
                          litColor(style, group.kind.tier())});
    }
    if (!style.followed().empty()) {
        legend.push_back({QObject::tr("Move"), theme().text, LegendShape::Arrow});
    }
    std::ranges::move(legendOfWork(state, style, group), std::back_inserter(legend));
    if (!trace.coreMasks.empty()) {
        legend.push_back({QObject::tr("Withheld"), withheldColor()});
    }
    if (trace.hasThreadStates()) {
        std::ranges::move(preemptionLegend(style), std::back_inserter(legend));
    }
    return legend;
}

} // namespace corelane::ui
