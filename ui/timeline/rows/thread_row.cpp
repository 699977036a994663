#include "ui/timeline/rows/thread_row.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <array>

namespace corelane::ui {
namespace {

constexpr int kThreadBarTop = 1;
constexpr int kThreadBarHeight = 14;

template <class Enum, std::size_t Count>
const QString& spelt(Enum value) {
    static const std::array<QString, Count> names = [] {
        std::array<QString, Count> all;
        for (std::size_t i = 0; i < Count; ++i) {
            all[i] = toQt(nameOf(static_cast<Enum>(i)));
        }
        return all;
    }();
    return names[indexOf(value)];
}

class ThreadRow final : public Row {
public:
    explicit ThreadRow(ThreadId thread) : thread_(thread) {}

    int height() const override { return kThreadBarHeight + 2 * kThreadBarTop; }
    ThreadId thread() const override { return thread_; }

    void paint(RowCanvas& canvas) const override {
        const Trace& trace = canvas.state.trace();
        const Selection& selection = canvas.state.selection();
        const TimeRange range = selection.hasRange() ? selection.range : canvas.axis.range;
        canvas.drawLabel(height(), 26, toQt(trace.catalog.nameOf(thread_)),
                         trace.threadLanes[thread_].empty()
                             ? QString()
                             : toQt(formatPercent(runningShare(trace, thread_, range))),
                         canvas.style.lit().contains(thread_) ? theme().link : QColor(),
                         isIn(selection) ? Face::Bold : Face::Normal);
        canvas.hatchLost(kThreadBarTop, kThreadBarHeight);
        const ColumnShares& shares = canvas.read(canvas.style.sharesOf(thread_));
        std::vector<QRgb> seams;
        canvas.addSeams(shares, seams);
        Bars bars = canvas.barsOf(shares);
        bars.tints = seams;
        canvas.drawBars(bars, kThreadBarTop, kThreadBarHeight);
        if (trace.threadLaneSource == LaneSource::Samples) {
            canvas.stripeAsSampled(kThreadBarTop, kThreadBarHeight);
        }
        for (const ColumnShares::Distinct& interval : shares.distinct()) {
            if (interval.shade && canvas.hasRoomForName(interval.range)) {
                canvas.drawTextIn(canvas.rectOf(interval.range, kThreadBarTop, kThreadBarHeight),
                                  nameOn(canvas, interval.index, *interval.shade),
                                  inkOn(colorOf(*interval.shade)));
            }
        }
    }

    std::optional<Moment> momentAt(const ViewState& state, const RowPoint& point) const override {
        return ThreadMoment{thread_, representativeTime(state.trace().threadLanes[thread_], point)};
    }

    QString toolTip(const ViewState& state, const RowPoint& point) const override {
        const Catalog& catalog = state.trace().catalog;
        return point.onLabel ? "<nobr>" + toHtml(catalog.labelOf(thread_) + ", tid " +
                                                 formatHex(numberOf(catalog[thread_].tid)))
                             : Row::toolTip(state, point);
    }

    bool holds(const Moment& moment) const override {
        const auto* onThread = std::get_if<ThreadMoment>(&moment);
        return onThread != nullptr && onThread->thread == thread_;
    }

private:
    /// Says in words what the colour does. With the shade of a phase, the index is not the lane's.
    QString nameOn(RowCanvas& canvas, std::size_t index, Shade shade) const {
        if (shade.kind == Shade::Kind::Phase) {
            return spelt<Phase, kPhaseCount>(static_cast<Phase>(shade.index));
        }
        const Trace& trace = canvas.state.trace();
        const ThreadInterval& interval = trace.threadLanes[thread_].intervals()[index];
        if (shade.kind == Shade::Kind::Band && interval.priority != Priority::Unknown) {
            return QString::number(numberOf(interval.priority));
        }
        if (interval.state == ThreadState::Running && interval.core) {
            return canvas.nameOf(interval.core,
                                 [&] { return toQt(trace.catalog.labelOf(interval.core)); });
        }
        return shade.kind == Shade::Kind::Asleep
                   ? QString()
                   : spelt<ThreadState, kThreadStateCount>(interval.state);
    }

    ThreadId thread_;
};

} // namespace

std::unique_ptr<Row> makeThreadRow(ThreadId thread) {
    return std::make_unique<ThreadRow>(thread);
}

Legend threadLegend(const Trace& trace, const TimelineStyle& style,
                    std::span<const ThreadId> threads) {
    std::set<Shade> shades;
    for (const ThreadId thread : threads) {
        const std::span<const Shade> own = style.sharesOf(thread).shades();
        shades.insert(own.begin(), own.end());
    }
    return legendOf(shades, trace, style);
}

} // namespace corelane::ui
