#include "ui/timeline/wake_arrow.h"

#include "core/analysis/run_queue.h"
#include "ui/theme/theme.h"

#include <QPainterPath>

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
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    // The halo keeps it visible over lanes of any colour.
    painter.strokePath(arrowPath(from, to), QPen(theme().canvas, 4, Qt::SolidLine, Qt::RoundCap));
    painter.strokePath(arrowPath(from, to), QPen(theme().text, 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.restore();
}

} // namespace corelane::ui
