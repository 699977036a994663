#include "ui/timeline/rows/span_row.h"

#include "core/analysis/timeline/span_inspection.h"
#include "core/analysis/timeline/table_lanes.h"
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

/// Bars are as high as their share of the pixel, but even the briefest span gets a clear tick.
/// `nameOf(index, rect)` is called for each span that can be seen by itself, and may paint it.
template <class NameOf>
void paintSpans(RowCanvas& canvas, const SharePyramid& pyramid, std::size_t depth,
                const QColor& color, NameOf nameOf) {
    constexpr double kTickShare = 0.45;
    const int top = static_cast<int>(depth) * kLaneHeight + 1;
    const ColumnShares& shares = canvas.read(pyramid);
    if (shares.shades().empty()) {
        return;
    }
    const QRgb tick = mix(color, theme().text, 0.2).rgb();
    std::vector<QRgb> tints(canvas.grid.columns());
    std::ranges::transform(shares.sharesAt(0), tints.begin(), [tick](Portion share) {
        return share < static_cast<Portion>(kTickShare * kWholePortion) ? tick : 0;
    });
    canvas.drawBars(
        {.layers = {{shares.sharesAt(0), color.rgb()}}, .tints = tints, .minShare = kTickShare},
        top, kSpanBarHeight);

    for (const ColumnShares::Distinct& distinct : shares.distinct()) {
        const QRectF rect = canvas.rectOf(distinct.range, top, kSpanBarHeight);
        const QString name = nameOf(distinct.index, rect);
        if (canvas.hasRoomForName(distinct.range)) {
            canvas.painter.fillRect(QRectF(rect.left(), top, 1, kSpanBarHeight), theme().canvas);
            canvas.drawTextIn(rect, name, theme().text);
        }
    }
}

std::size_t depthAt(const RowPoint& point, std::size_t lanes) {
    return std::min(static_cast<std::size_t>(std::max(point.y, 0) / kLaneHeight), lanes - 1);
}

/// The span under the pointer, or else one a few pixels from it.
template <class LaneType>
std::optional<std::size_t> spanNear(const LaneType& lane, const RowPoint& point) {
    constexpr int kReach = 3;
    for (const TimeRange near : {TimeRange{point.time, point.time + 1ns}, point.within(kReach)}) {
        const std::size_t index = lane.longestIn(near).value_or(firstTouching(lane, near.start));
        if (index < lane.intervals().size() && lane.intervals()[index].start < near.end) {
            return index;
        }
    }
    return std::nullopt;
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
        const std::size_t depth = depthAt(point, lanes_);
        const SpanLane& lane = state.trace().tracks[track_].lanes[depth];
        if (const std::optional<std::size_t> index = spanNear(lane, point)) {
            return SpanMoment{track_, depth, *index, lane.intervals()[*index].start};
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
    void paintLane(RowCanvas& canvas, std::size_t depth) const {
        const Trace& trace = canvas.state.trace();
        const SpanTrack& track = trace.tracks[track_];
        paintSpans(canvas, canvas.state.document()->spanShares->ofTrack[track_][depth], depth,
                   colorOfSpans(track.key.kind), [&](std::size_t index, const QRectF& rect) {
                       const Span& span = track.lanes[depth].intervals()[index];
                       if (track.key.kind == SpanKind::Request && span.figures[0] == 1) {
                           canvas.painter.fillRect(rect, colorOfSpans(SpanKind::Hang));
                       }
                       return toQt(trace.catalog.strings[span.name]);
                   });
    }

    TrackId track_;
    std::size_t lanes_;
};

class TableSpanRow final : public Row {
public:
    TableSpanRow(const TableLanes& lanes, std::size_t track)
        : lanes_(lanes.shared_from_this()),
          table_(lanes.table),
          track_(lanes.tracks[track]),
          shares_(lanes.shares[track]) {}

    int height() const override { return static_cast<int>(shares_.size()) * kLaneHeight; }

    void paint(RowCanvas& canvas) const override {
        const std::size_t hidden = track_.lanes.size() - shares_.size();
        canvas.drawLabel(kLaneHeight, track_.thread ? 40 : 26, toQt(track_.title),
                         hidden > 0 ? QObject::tr("+%1 deep").arg(hidden) : QString(),
                         theme().muted);
        for (std::size_t depth = 0; depth < shares_.size(); ++depth) {
            paintSpans(
                canvas, shares_[depth], depth, colorOfSpans(SpanKind::Signpost),
                [&](std::size_t index, const QRectF&) {
                    const RowSpan& span = track_.lanes[depth].intervals()[index];
                    return canvas.hasRoomForName(span.range())
                               ? toQt(RowRef(*table_, span.row).label(canvas.state.trace().catalog))
                               : QString();
                });
        }
    }

    std::optional<Moment> momentAt(const ViewState&, const RowPoint& point) const override {
        const RowLane& lane = track_.lanes[depthAt(point, shares_.size())];
        if (const std::optional<std::size_t> index = spanNear(lane, point)) {
            return RowMoment{table_, lane.intervals()[*index].row, lane.intervals()[*index].start};
        }
        return std::nullopt;
    }

    bool holds(const Moment& moment) const override { return depthOf(moment).has_value(); }

    std::pair<int, int> bandOf(const Moment& moment) const override {
        return {static_cast<int>(depthOf(moment).value_or(0)) * kLaneHeight, kLaneHeight};
    }

private:
    std::optional<std::size_t> depthOf(const Moment& moment) const {
        const auto* row = std::get_if<RowMoment>(&moment);
        const bool isOfTable = row != nullptr && row->table == table_;
        for (std::size_t depth = 0; isOfTable && depth < shares_.size(); ++depth) {
            const Column<RowSpan>& spans = track_.lanes[depth].intervals();
            for (std::size_t i = firstTouching(track_.lanes[depth], row->time);
                 i < spans.size() && spans[i].start <= row->time; ++i) {
                if (spans[i].row == row->row) {
                    return depth;
                }
            }
        }
        return std::nullopt;
    }

    /// Keeps what the references below point into.
    std::shared_ptr<const TableLanes> lanes_;
    std::shared_ptr<const TableView> table_;
    const RowTrack& track_;
    const std::vector<SharePyramid>& shares_;
};

} // namespace

std::unique_ptr<Row> makeSpanRow(const TableLanes& lanes, std::size_t track) {
    return std::make_unique<TableSpanRow>(lanes, track);
}

std::unique_ptr<Row> makeSpanRow(const Trace& trace, TrackId track) {
    return std::make_unique<SpanRow>(trace, track);
}

} // namespace corelane::ui
