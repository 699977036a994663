#include "ui/timeline/paint/arrows.h"

#include "core/analysis/threads/run_queue.h"
#include "ui/theme/theme.h"

#include <QPainterPath>

#include <map>

namespace corelane::ui {
namespace {

constexpr double kHeadLength = 7;
constexpr double kHeadAngle = 28;

QPainterPath arrowPath(QPointF from, QPointF to) {
    QPainterPath path(from);
    path.lineTo(to);
    for (const double angle : {kHeadAngle, -kHeadAngle}) {
        QLineF barb(to, from);
        barb.setLength(kHeadLength);
        barb.setAngle(barb.angle() + angle);
        path.moveTo(to);
        path.lineTo(barb.p2());
    }
    path.addEllipse(from, 2, 2);
    return path;
}

void drawArrow(QPainter& painter, QPointF from, QPointF to) {
    const QPainterPath path = arrowPath(from, to);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    // The halo keeps it visible over lanes of any colour.
    painter.strokePath(path, QPen(theme().canvas, 3.4, Qt::SolidLine, Qt::RoundCap));
    painter.strokePath(path, QPen(theme().text, 1.4, Qt::SolidLine, Qt::RoundCap));
    painter.restore();
}

/// The height at which arrows meet each core's lane. That of a lane that has scrolled away is at
/// the edge behind which it went.
std::map<CoreId, double> levelsOfCores(const LaneView& view) {
    std::map<CoreId, double> levels;
    const int fixed = view.rows().fixedHeight();
    for (const PlacedRow& placed : view.rows().all()) {
        if (const CoreId core = placed.row->core()) {
            const double y = QRectF(view.rectOf(placed)).center().y();
            levels[core] = placed.top < fixed ? y : std::max<double>(y, fixed);
        }
    }
    return levels;
}

} // namespace

void paintWakeArrow(QPainter& painter, const LaneView& view, const Trace& trace,
                    const Moment& moment) {
    const std::optional<QueueStay> stay = wakeUpOf(trace, moment);
    const QRect target = view.rectOfRow(moment);
    if (!stay || target.isEmpty() || !view.axis().range.contains(stay->range.start)) {
        return;
    }
    const Cause& cause = stay->cause;
    QRect source =
        cause.other ? view.rectOfRow(ThreadMoment{cause.other, stay->range.start}) : QRect();
    if (source.isEmpty() && cause.core) {
        source = view.rectOfRow(CoreMoment{cause.core, stay->range.start});
    }
    if (source.isEmpty() || source == target) {
        return;
    }
    const QPointF from(view.axis().xOf(stay->range.start), source.center().y());
    const QPointF to(view.axis().xOf(stay->range.end),
                     source.top() < target.top() ? target.top() : target.bottom());
    drawArrow(painter, from, to);
}

void paintTrail(QPainter& painter, const LaneView& view, const Trace& trace,
                std::span<const Moment> trail) {
    for (std::size_t i = 0; i + 1 < trail.size(); ++i) {
        const std::optional<QueueStay> stay = wakeUpOf(trace, trail[i]);
        const std::optional<double> from = view.levelOf(trail[i + 1]);
        const std::optional<double> to = view.levelOf(trail[i]);
        if (stay && from && to && *from != *to) {
            drawArrow(painter, {view.axis().xOf(stay->range.start), *from},
                      {view.axis().xOf(stay->range.end), *to});
        }
    }
}

void paintHandOvers(QPainter& painter, const LaneView& view, const CriticalPath& path) {
    constexpr double kMinGap = 8;
    const TimeAxis axis = view.axis();
    // They are in the order in which the path met them, which is not that of time.
    std::set<int> taken;
    for (const HandOver& wake : path.handOvers) {
        const double x = axis.xOf(wake.time);
        if (!axis.range.contains(wake.time) ||
            !taken.insert(static_cast<int>(x / kMinGap)).second) {
            continue;
        }
        const QRect source = view.rectOfRow(ThreadMoment{wake.from, wake.time});
        const QRect target = view.rectOfRow(ThreadMoment{wake.to, wake.time});
        if (!source.isEmpty() && !target.isEmpty()) {
            drawArrow(painter, QPointF(x, source.center().y()), QPointF(x, target.center().y()));
        }
    }
}

bool paintMoves(QPainter& painter, const LaneView& view, const Trace& trace,
                const std::set<ThreadId>& threads) {
    constexpr int kPixelsPerMove = 10;
    const std::map<CoreId, double> levels =
        threads.empty() ? std::map<CoreId, double>() : levelsOfCores(view);
    if (levels.empty()) {
        return true;
    }
    const TimeAxis axis = view.axis();
    const auto most = static_cast<std::size_t>(axis.width / kPixelsPerMove);
    std::vector<Move> moves;
    for (const ThreadId thread : threads) {
        const auto own = movesOf(trace, thread, axis.range, most - moves.size());
        if (!own) {
            return false;
        }
        moves.insert(moves.end(), own->begin(), own->end());
    }
    for (const Move& move : moves) {
        const auto from = levels.find(move.from);
        const auto to = levels.find(move.to);
        if (from != levels.end() && to != levels.end() && from->second != to->second) {
            drawArrow(painter, {axis.xOf(move.range.start), from->second},
                      {axis.xOf(move.range.end), to->second});
        }
    }
    return true;
}

} // namespace corelane::ui
