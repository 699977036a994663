#include "ui/timeline/span_row.h"

#include "core/analysis/span_inspection.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

constexpr int kLaneHeight = 16;
constexpr int kBarHeight = kLaneHeight - 2;
/// Spans that overlap more deeply than this are counted in the label, and not drawn.
constexpr std::size_t kMostLanes = 8;
/// Requests nest deeply by nature.
constexpr std::size_t kMostRequestLanes = 24;

std::size_t lanesShownOf(const SpanTrack& track) {
    return std::min(track.lanes.size(),
                    track.key.kind == SpanKind::Request ? kMostRequestLanes : kMostLanes);
}

QColor colorOf(SpanKind kind) {
    switch (kind) {
    case SpanKind::Hang:
        return mix(theme().canvas, theme().alarm, 0.55);
    case SpanKind::Signpost:
    case SpanKind::Request:
        return mix(theme().canvas, theme().link, 0.55);
    case SpanKind::Call:
        return theme().of(CodeOrigin::Kernel);
    case SpanKind::Policy:
        return mix(theme().canvas, theme().nap, 0.4);
    case SpanKind::Fault:
    case SpanKind::Disk:
        return mix(theme().canvas, theme().warning, 0.6);
    default:
        return theme().of(CodeOrigin::System);
    }
}

/// Unlike Lane::firstEndingAfter, this also finds a span of no length at that very time.
std::size_t firstTouching(const SpanLane& lane, Nanos time) {
    return lane.intervals().partitionPoint(
        [time](const Span& span) { return span.end <= time && span.start < time; });
}

class SpanRow final : public Row {
public:
    SpanRow(const Trace& trace, TrackId track)
        : track_(track), lanes_(lanesShownOf(trace.tracks[track])) {}

    int height() const override { return static_cast<int>(lanes_) * kLaneHeight; }

    void paint(const RowCanvas& canvas) const override {
        const Trace& trace = canvas.state.trace();
        const SpanTrack& track = trace.tracks[track_];
        const std::size_t hidden = track.lanes.size() - lanes_;
        canvas.drawLabel(kLaneHeight, track.key.thread ? 40 : 26, toQt(titleOf(trace, track_)),
                         hidden > 0 ? QObject::tr("+%1 deep").arg(hidden) : QString(),
                         theme().muted);
        for (std::size_t i = 0; i < lanes_; ++i) {
            const int top = static_cast<int>(i) * kLaneHeight + 1;
            paintBars(canvas, track.lanes[i], top, colorOf(track.key.kind));
            canvas.forEachWideInterval(track.lanes[i], [&](const Span& span) {
                const QRectF rect = canvas.rectOf(span.range(), top, kBarHeight);
                if (track.key.kind == SpanKind::Request && span.figures[0] == 1) {
                    canvas.painter.fillRect(rect, colorOf(SpanKind::Hang));
                }
                canvas.painter.fillRect(QRectF(rect.left(), top, 1, kBarHeight), theme().canvas);
                canvas.drawTextIn(rect, toQt(trace.catalog.strings[span.name]), theme().text);
            });
        }
    }

    std::optional<Moment> momentAt(const ViewState& state, const RowPoint& point) const override {
        constexpr int kReach = 3;
        const std::size_t depth =
            std::min(static_cast<std::size_t>(std::max(point.y, 0) / kLaneHeight), lanes_ - 1);
        const SpanLane& lane = state.trace().tracks[track_].lanes[depth];
        for (const TimeRange near :
             {TimeRange{point.time, point.time + 1ns}, point.within(kReach)}) {
            const Span* longest = lane.longestIn(near);
            const std::size_t index = longest != nullptr ? lane.firstEndingAfter(longest->start)
                                                         : firstTouching(lane, near.start);
            if (index < lane.intervals().size() && lane.intervals()[index].start < near.end) {
                return SpanMoment{track_, depth, index, lane.intervals()[index].start};
            }
        }
        return std::nullopt;
    }

    bool holds(const Moment& moment) const override {
        const auto* span = std::get_if<SpanMoment>(&moment);
        return span != nullptr && span->track == track_;
    }

    std::pair<int, int> bandOf(const Moment& moment) const override {
        return {static_cast<int>(std::get<SpanMoment>(moment).lane) * kLaneHeight, kLaneHeight};
    }

private:
    /// Bars are as high as their share of the pixel, but even the briefest span gets a clear tick.
    static void paintBars(const RowCanvas& canvas, const SpanLane& lane, int top,
                          const QColor& color) {
        constexpr double kTickShare = 0.45;
        const QRgb tick = mix(color, theme().text, 0.2).rgb();
        const Column<Span>& spans = lane.intervals();
        BarImage bars = canvas.makeBars(kBarHeight);
        std::size_t next = firstTouching(lane, canvas.edges.front());
        BarImage::Part part;
        lane.forEachBucket(canvas.edges, [&](std::size_t x, const SpanLane::Shares& shares) {
            if (const TimeRange pixel = canvas.pixel(x); !pixel.empty()) {
                const bool touched = next < spans.size() && spans[next].start < pixel.end;
                const double share = ratio(shares[0], pixel.length());
                part = share >= kTickShare ? BarImage::Part{share, color.rgb()}
                                           : BarImage::Part{touched ? kTickShare : 0, tick};
                next =
                    touched && spans[next].end <= pixel.end ? firstTouching(lane, pixel.end) : next;
            }
            bars.setBar(static_cast<int>(x), {&part, 1});
        });
        canvas.drawBars(bars, top, kBarHeight);
    }

    TrackId track_;
    std::size_t lanes_;
};

} // namespace

std::unique_ptr<Row> makeSpanRow(const Trace& trace, TrackId track) {
    return std::make_unique<SpanRow>(trace, track);
}

} // namespace corelane::ui
