#include "ui/timeline/rows/core_row.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/paint/preemption_marks.h"
#include "ui/timeline/rows/header_rows.h"

#include <algorithm>
#include <array>
#include <deque>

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

    /// Shows the switches between slices of one colour: by a pale seam, and where lightness has no
    /// meaning by a slightly different one for each thread.
    std::vector<QRgb> tintsOf(const RowCanvas& canvas, const ColumnShares& shares) const {
        constexpr std::array kLightening{0.0, 0.18, 0.06, 0.24, 0.12};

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
            }
        }
        canvas.addSeams(shares, tints);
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

/// The cores of one kind in one lane, which stands in for the heading while they are folded.
class FoldedCoresRow final : public Row {
public:
    FoldedCoresRow(const Trace& trace, CoreGroup group)
        : group_(std::move(group)), fullHeight_(peakOf(trace, group_.cores)) {}

    int height() const override { return 24; }

    void paint(RowCanvas& canvas) const override {
        const Trace& trace = canvas.state.trace();
        const Selection& selection = canvas.state.selection();
        const double busy = busyShare(trace, group_.cores,
                                      selection.hasRange() ? selection.range : canvas.axis.range);
        const std::string kind = group_.kind.known() ? group_.kind.label() + " core" : "core";
        canvas.painter.fillRect(0, 2, 3, height() - 3, theme().of(group_.kind.tier()));
        drawDisclosure(canvas.painter, QPointF(15, height() / 2.0 + 1), false);
        canvas.drawLabel(
            height(), 26, toQt(countOf(group_.cores.size(), kind)),
            trace.coreLaneSource == LaneSource::RawArrivals ? QString() : toQt(formatPercent(busy)),
            {}, Face::Bold);
        canvas.painter.fillRect(canvas.rectOf(canvas.axis.range, height() - 2, 1), theme().line);
        if (!isSampled(trace)) {
            canvas.hatchUnknown({0ns, trace.scheduled.start}, 2, height() - 4);
            canvas.hatchUnknown({trace.scheduled.end, kMaxTime}, 2, height() - 4);
        }
        canvas.hatchLost(2, height() - 4);
        paintSum(canvas);
    }

    QString toolTip(const ViewState& state, const RowPoint&) const override {
        return QObject::tr("These cores together%1. The full height is %2. Click for a lane each.")
            .arg(isSampled(state.trace()) ? QObject::tr(", from samples") : QString(),
                 toQt(countOf(fullHeight_, "busy core")));
    }

private:
    /// The most cores that were busy, on average, in any of some hundred parts of the recording.
    static std::size_t peakOf(const Trace& trace, std::span<const CoreId> cores) {
        constexpr int kParts = 400;
        constexpr double kSlack = 0.1;
        const std::vector<Nanos> edges = TimeAxis{trace.scheduled}.edges(kParts);
        double peak = 1;
        for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
            peak = std::max(peak, busyShare(trace, cores, {edges[i], edges[i + 1]}) *
                                      static_cast<double>(cores.size()));
        }
        return static_cast<std::size_t>(std::ceil(peak - kSlack));
    }

    void paintSum(RowCanvas& canvas) const {
        std::map<Shade, std::vector<std::uint32_t>> sums;
        for (const CoreId core : group_.cores) {
            const ColumnShares& shares = canvas.read(canvas.style.sharesOf(core));
            for (std::size_t i = 0; i < shares.shades().size(); ++i) {
                std::vector<std::uint32_t>& sum = sums[shares.shades()[i]];
                sum.resize(canvas.grid.columns());
                std::ranges::transform(sum, shares.sharesAt(i), sum.begin(), std::plus<>());
            }
        }
        // A column that is busier than the full height is cut off at the top.
        const auto cores = static_cast<std::uint32_t>(fullHeight_);
        std::vector<std::uint32_t> room(canvas.grid.columns(), kWholePortion);
        std::deque<std::vector<Portion>> layers;
        Bars bars{.minShare = 0.1};
        for (const auto& [shade, sum] : sums) {
            std::vector<Portion>& layer = layers.emplace_back(sum.size());
            for (std::size_t x = 0; x < sum.size(); ++x) {
                layer[x] = static_cast<Portion>(std::min((sum[x] + cores - 1) / cores, room[x]));
                room[x] -= layer[x];
            }
            bars.layers.push_back({layer, colorOf(shade).rgb()});
        }
        canvas.drawBars(bars, 2, height() - 4);
        if (isSampled(canvas.state.trace())) {
            canvas.stripeAsSampled(2, height() - 4);
        }
    }

    CoreGroup group_;
    std::size_t fullHeight_;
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

std::unique_ptr<Row> makeFoldedCoresRow(const Trace& trace, const CoreGroup& group) {
    return std::make_unique<FoldedCoresRow>(trace, group);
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
