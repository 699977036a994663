#include "ui/timeline/rows/span_row.h"

#include "core/analysis/timeline/span_inspection.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

constexpr int kLaneHeight = 16;
constexpr int kSpanBarHeight = kLaneHeight - 2;
/// Spans that overlap more deeply than this are counted in the label, and not drawn.
constexpr std::size_t kMaxLanes = 8;
/// Requests nest deeply by nature.
constexpr std::size_t kMaxRequestLanes = 24;

std::size_t lanesShownOf(const SpanTrack& track) {
    return std::min(track.lanes.size(),
                    track.key.kind == SpanKind::Request ? kMaxRequestLanes : kMaxLanes);
}

QColor colorOfSpans(SpanKind kind) {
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

class SpanRow final : public Row {
public:
    SpanRow(const Trace& trace, TrackId track)
        : track_(track), lanes_(lanesShownOf(trace.tracks[track])) {}

    int height() const override { return static_cast<int>(lanes_) * kLaneHeight; }

    void paint(RowCanvas& canvas) const override {
        const Trace& trace = canvas.state.trace();
        const SpanTrack& track = trace.tracks[track_];
        const std::size_t hidden = track.lanes.size() - lanes_;
        canvas.drawLabel(kLaneHeight, track.key.thread ? 40 : 26, toQt(titleOf(trace, track_)),
                         hidden > 0 ? QObject::tr("+%1 deep").arg(hidden) : QString(),
                         theme().muted);
        for (std::size_t i = 0; i < lanes_; ++i) {
            paintLane(canvas, i);
        }
    }

    std::optional<Moment> momentAt(const ViewState& state, const RowPoint& point) const override {
        constexpr int kReach = 3;
        const std::size_t depth =
            std::min(static_cast<std::size_t>(std::max(point.y, 0) / kLaneHeight), lanes_ - 1);
        const SpanLane& lane = state.trace().tracks[track_].lanes[depth];
        for (const TimeRange near :
             {TimeRange{point.time, point.time + 1ns}, point.within(kReach)}) {
            const std::size_t index =
                lane.longestIn(near).value_or(firstTouching(lane, near.start));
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
    void paintLane(RowCanvas& canvas, std::size_t depth) const {
        constexpr double kTickShare = 0.45;
        const Trace& trace = canvas.state.trace();
        const SpanTrack& track = trace.tracks[track_];
        const int top = static_cast<int>(depth) * kLaneHeight + 1;
        const ColumnShares& shares =
            canvas.read(canvas.state.document()->spanShares->ofTrack[track_][depth]);
        if (shares.shades().empty()) {
            return;
        }
        const QColor color = colorOfSpans(track.key.kind);
        const QRgb tick = mix(color, theme().text, 0.2).rgb();
        std::vector<QRgb> tints(canvas.grid.columns());
        std::ranges::transform(shares.sharesAt(0), tints.begin(), [tick](Portion share) {
            return share < static_cast<Portion>(kTickShare * kWholePortion) ? tick : 0;
        });
        canvas.drawBars(
            {.layers = {{shares.sharesAt(0), color.rgb()}}, .tints = tints, .minShare = kTickShare},
            top, kSpanBarHeight);

        for (const ColumnShares::Distinct& distinct : shares.distinct()) {
            const Span& span = track.lanes[depth].intervals()[distinct.index];
            const QRectF rect = canvas.rectOf(span.range(), top, kSpanBarHeight);
            if (track.key.kind == SpanKind::Request && span.figures[0] == 1) {
                canvas.painter.fillRect(rect, colorOfSpans(SpanKind::Hang));
            }
            if (canvas.hasRoomForName(span.range())) {
                canvas.painter.fillRect(QRectF(rect.left(), top, 1, kSpanBarHeight),
                                        theme().canvas);
                canvas.drawTextIn(rect, toQt(trace.catalog.strings[span.name]), theme().text);
            }
        }
    }

    TrackId track_;
    std::size_t lanes_;
};

} // namespace

std::unique_ptr<Row> makeSpanRow(const Trace& trace, TrackId track) {
    return std::make_unique<SpanRow>(trace, track);
}

} // namespace corelane::ui
