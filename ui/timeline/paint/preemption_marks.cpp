#include "ui/timeline/paint/preemption_marks.h"

#include "core/analysis/threads/run_queue.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

constexpr int kMarkSpacing = 8;

/// Each colouring has three kinds of mark, which differ in shape too.
enum class MarkKind { Striking, Plain, Faint };

struct Look {
    QColor color;
    LegendShape shape;
};

Look lookOf(MarkColoring coloring, MarkKind kind) {
    if (kind == MarkKind::Faint) {
        return {theme().muted, LegendShape::Dot};
    }
    if (kind == MarkKind::Plain) {
        return {theme().text,
                coloring == MarkColoring::Move ? LegendShape::Up : LegendShape::Diamond};
    }
    return {theme().alarm, LegendShape::Down};
}

/// Paler while threads are lit, when it would be taken for their arrows.
QColor crowdColor(const TimelineStyle& style) {
    return mix(theme().text, theme().canvas, style.lit().empty() ? 0.25 : 0.65);
}

MarkKind kindOf(const Trace& trace, const Preemption& mark, MarkColoring coloring) {
    const std::optional<QueueStay> stay = stayAt(trace, {mark.thread, mark.time});
    if (!stay) {
        return MarkKind::Faint;
    }
    const Catalog& catalog = trace.catalog;
    const Cause& cause = stay->cause;
    if (coloring == MarkColoring::Move) {
        const CoreTier from = stay->from ? catalog[stay->from].kind.tier() : CoreTier::Unknown;
        const CoreTier to = stay->to ? catalog[stay->to].kind.tier() : from;
        return to == from ? MarkKind::Faint : (to < from ? MarkKind::Striking : MarkKind::Plain);
    }
    if (coloring == MarkColoring::Reason && cause.kind == CauseKind::Balanced) {
        return MarkKind::Striking;
    }
    if (cause.kind != CauseKind::Forced || (coloring == MarkColoring::Preemptor && !cause.other)) {
        return MarkKind::Faint;
    }
    const bool byOwnProcess =
        cause.other && catalog[cause.other].process == catalog[mark.thread].process;
    return coloring == MarkColoring::Reason || byOwnProcess ? MarkKind::Plain : MarkKind::Striking;
}

/// The last mark of the crowd that starts with mark `first`, in which none is `gap` or more after
/// the one before. It leaps as far as it can, so its cost follows the pixels.
std::size_t endOfCrowd(const Column<Preemption>& marks, std::size_t first, Nanos gap, Nanos end) {
    std::size_t last = first;
    for (std::size_t leap = 1; leap > 0 && marks[last].time < end;) {
        const bool lands =
            last + leap < marks.size() && marks[last + leap].time - marks[last].time < gap;
        last += lands ? leap : 0;
        leap = lands ? leap + leap / 4 + 1 : leap / 2;
    }
    return last;
}

void paintMark(RowCanvas& canvas, const Preemption& mark, bool isBalanced) {
    const MarkColoring coloring = canvas.style.marks();
    const bool isKnown = isBalanced && coloring == MarkColoring::Reason;
    const Look look = lookOf(coloring, isKnown ? MarkKind::Striking
                                               : kindOf(canvas.state.trace(), mark, coloring));
    canvas.sprites.drawMark(canvas.painter, canvas.axis.xOf(mark.time), 0, look.color, look.shape);
}

/// Where these would run together, they become a thin line.
void paintRoutineMarks(RowCanvas& canvas, const Column<Preemption>& marks) {
    const TimeRange visible = canvas.axis.range;
    const Nanos gap = std::max(canvas.axis.lengthOf(2 * kMarkSpacing), 1ns);
    std::size_t i = firstFrom(marks, visible.start);
    while (i < marks.size() && marks[i].time < visible.end) {
        const std::size_t last = endOfCrowd(marks, i, gap, visible.end);
        const TimeRange crowd{marks[i].time, marks[last].time};
        if (crowd.length() <= gap / 2) {
            paintMark(canvas, marks[i], false);
        } else {
            canvas.painter.fillRect(canvas.rectOf(crowd, 1, 2), crowdColor(canvas.style));
        }
        i = last + 1;
    }
}

/// These are rare and telling, so one stands for all within a few pixels.
void paintBalancedMarks(RowCanvas& canvas, const Column<Preemption>& marks) {
    const TimeRange visible = canvas.axis.range;
    const Nanos spacing = std::max(canvas.axis.lengthOf(kMarkSpacing), 1ns);
    std::size_t i = firstFrom(marks, visible.start);
    while (i < marks.size() && marks[i].time < visible.end) {
        paintMark(canvas, marks[i], true);
        i = firstFrom(marks, marks[i].time + spacing);
    }
}

} // namespace

void paintPreemptionMarks(RowCanvas& canvas, CoreId core) {
    const CorePreemptions& marks = canvas.state.trace().preemptions[core];
    paintRoutineMarks(canvas, marks.others);
    paintBalancedMarks(canvas, marks.balanced);
}

std::optional<Moment> preemptionAt(const Trace& trace, CoreId core, const RowPoint& point) {
    const TimeRange near = point.within(kMarkSpacing / 2);
    for (const Column<Preemption>* marks :
         {&trace.preemptions[core].balanced, &trace.preemptions[core].others}) {
        const std::size_t i = firstFrom(*marks, near.start);
        if (i < marks->size() && near.contains((*marks)[i].time)) {
            return ThreadMoment{(*marks)[i].thread, (*marks)[i].time};
        }
    }
    return std::nullopt;
}

Legend preemptionLegend(const TimelineStyle& style) {
    const MarkColoring coloring = style.marks();
    // In the order of MarkColoring, and of MarkKind.
    const std::array<QStringList, 3> words{
        QStringList{QObject::tr("Balanced off"), QObject::tr("Forced off"),
                    QObject::tr("Yielded or unknown")},
        QStringList{QObject::tr("By another process"), QObject::tr("By its own"),
                    QObject::tr("By none")},
        QStringList{QObject::tr("To a slower core"), QObject::tr("To a faster"),
                    QObject::tr("Neither")}};
    Legend legend;
    for (const MarkKind kind : {MarkKind::Striking, MarkKind::Plain, MarkKind::Faint}) {
        const Look look = lookOf(coloring, kind);
        legend.push_back(
            {words[indexOf(coloring)][static_cast<int>(kind)], look.color, look.shape});
    }
    legend.push_back({QObject::tr("Many"), crowdColor(style), LegendShape::Line});
    return legend;
}

} // namespace corelane::ui
