#include "ui/timeline/thread_row.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

constexpr int kBarTop = 1;
constexpr int kBarHeight = 14;

using Parts = std::array<BarImage::Part, kCoreTierCount + 2>;

Parts partsOf(const ThreadTimes& times, Nanos length) {
    const Theme& colors = theme();
    Parts parts;
    std::size_t next = 0;
    for (const CoreTier tier :
         {CoreTier::Efficiency, CoreTier::Performance, CoreTier::Super, CoreTier::Unknown}) {
        parts[next++] = {ratio(times.runningOn(tier), length), colors.of(tier).rgb()};
    }
    const Nanos held = times.waitingForCore() + times.in(ThreadState::Throttled);
    parts[next++] = {ratio(held, length), colors.waiting.rgb()};
    // Interrupts are brief and everywhere. Drawn a pixel high, they would look like a burden.
    constexpr double kLeastVisible = 0.1;
    const double interrupted = ratio(times.in(ThreadState::Interrupted), length);
    parts[next] = {interrupted >= kLeastVisible ? interrupted : 0, colors.otherProcesses.rgb()};
    return parts;
}

class ThreadRow final : public Row {
public:
    explicit ThreadRow(ThreadId thread) : thread_(thread) {}

    int height() const override { return kBarHeight + 2 * kBarTop; }
    ThreadId thread() const override { return thread_; }

    void paint(const RowCanvas& canvas) const override {
        const Trace& trace = canvas.state.trace();
        const Selection& selection = canvas.state.selection();
        const bool sampled = trace.threadLaneSource == LaneSource::Samples;
        if (selection.threads.contains(thread_)) {
            canvas.painter.fillRect(0, 0, canvas.width, height(), withAlpha(theme().link, 0.16));
        }
        const TimeRange range = selection.hasRange() ? selection.range : canvas.axis.range;
        canvas.drawLabel(height(), 26, toQt(trace.catalog.nameOf(thread_)),
                         trace.threadLanes[thread_].empty()
                             ? QString()
                             : toQt(formatPercent(runningShare(trace, thread_, range))));
        canvas.hatchLost(kBarTop, kBarHeight);
        if (const PhaseLanes* phases = canvas.style.phases()) {
            paintPhases(canvas, phases->ofThread[thread_]);
            return;
        }
        paintBars(canvas);
        if (sampled) {
            canvas.painter.fillRect(canvas.rectOf(canvas.axis.range, kBarTop, kBarHeight),
                                    sampledPattern());
        }
        // With the whole recording in view, the colours say enough.
        if (canvas.axis.range != canvas.state.extent()) {
            paintNames(canvas);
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
    void paintBars(const RowCanvas& canvas) const {
        BarImage bars = canvas.makeBars(kBarHeight);
        const QRgb blocked = theme().blocked.rgb();
        Parts parts;
        bool asleep = false;
        canvas.state.trace().threadLanes[thread_].forEachBucket(
            canvas.edges, [&](std::size_t x, const ThreadLane::Shares& shares) {
                if (const TimeRange pixel = canvas.pixel(x); !pixel.empty()) {
                    const ThreadTimes times(shares);
                    parts = partsOf(times, pixel.length());
                    asleep = times.in(ThreadState::Blocked) + times.in(ThreadState::Idle) > 0ns;
                }
                if (asleep) {
                    bars.setThread(static_cast<int>(x), blocked);
                }
                bars.setBar(static_cast<int>(x), parts);
            });
        canvas.drawBars(bars, kBarTop, kBarHeight);
    }

    static void paintPhases(const RowCanvas& canvas, const PhaseLane& lane) {
        BarImage bars = canvas.makeBars(kBarHeight);
        std::array<BarImage::Part, kPhaseCount> parts;
        lane.forEachBucket(canvas.edges, [&](std::size_t x, const PhaseLane::Shares& shares) {
            const TimeRange pixel = canvas.pixel(x);
            for (std::size_t i = 0; i < kPhaseCount && !pixel.empty(); ++i) {
                parts[i] = {ratio(shares[i], pixel.length()), theme().phases[i].rgb()};
            }
            bars.setBar(static_cast<int>(x), parts);
        });
        canvas.drawBars(bars, kBarTop, kBarHeight);
        canvas.forEachWideInterval(lane, [&canvas](const PhaseInterval& interval) {
            const bool isDark = qGray(theme().of(interval.phase).rgb()) < 140;
            canvas.drawTextIn(canvas.rectOf(interval.range(), kBarTop, kBarHeight),
                              toQt(nameOf(interval.phase)), isDark ? Qt::white : Qt::black);
        });
    }

    void paintNames(const RowCanvas& canvas) const {
        const Trace& trace = canvas.state.trace();
        canvas.forEachWideInterval(trace.threadLanes[thread_], [&](const ThreadInterval& interval) {
            const QRectF rect = canvas.rectOf(interval.range(), kBarTop, kBarHeight);
            if (interval.state == ThreadState::Running && interval.core) {
                canvas.drawTextIn(rect, toQt(trace.catalog.labelOf(interval.core)), Qt::white);
            } else if (wantsCore(interval.state)) {
                const bool waiting = isWaitingForCore(interval.state);
                canvas.drawTextIn(rect, toQt(nameOf(interval.state)),
                                  waiting ? Qt::black : Qt::white);
            }
        });
    }

    ThreadId thread_;
};

} // namespace

std::unique_ptr<Row> makeThreadRow(ThreadId thread) {
    return std::make_unique<ThreadRow>(thread);
}

std::vector<LegendEntry> threadLegend(const Document& document) {
    const Trace& trace = *document.trace;
    std::vector<LegendEntry> legend;
    for (const CoreGroup& group : coreGroups(trace)) {
        const QString kind = toQt(group.kind.label());
        legend.push_back(
            {kind.isEmpty() ? QObject::tr("Running") : QObject::tr("Running on %1").arg(kind),
             theme().of(group.kind.tier())});
    }
    if (const std::optional<ThreadTimes>& times = document.summary.threadTimes) {
        const auto isUnknownTier = [](const LegendEntry& entry) {
            return entry.color == theme().of(CoreTier::Unknown);
        };
        if (times->runningOn(CoreTier::Unknown) > 0ns &&
            std::ranges::none_of(legend, isUnknownTier)) {
            legend.push_back({QObject::tr("Core unknown"), theme().of(CoreTier::Unknown)});
        }
        legend.push_back({QObject::tr("Waiting for a core"), theme().waiting});
        legend.push_back({QObject::tr("Blocked"), theme().blocked});
    }
    for (LegendEntry& entry : legend) {
        entry.holdsIn = [](const TimelineStyle& style) {
            return style.phases() == nullptr;
        };
    }
    for (std::size_t i = 0; i < kPhaseCount; ++i) {
        legend.push_back({toQt(nameOf(static_cast<Phase>(i))), theme().phases[i],
                          LegendShape::Square, [i](const TimelineStyle& style) {
                              return style.phases() != nullptr && style.phases()->occurs[i];
                          }});
    }
    return legend;
}

} // namespace corelane::ui
