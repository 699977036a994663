#include "ui/timeline/preemption_marks.h"

#include "core/analysis/run_queue.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

constexpr int kMarkSpacing = 8;

/// Each colouring has three kinds of mark, which differ in shape too.
enum class Kind { Striking, Plain, Faint };

struct Look {
    QColor color;
    LegendShape shape;
};

Look lookOf(MarkColoring coloring, Kind kind) {
    if (kind == Kind::Faint) {
        return {theme().muted, LegendShape::Dot};
    }
    if (kind == Kind::Plain) {
        return {theme().text,
                coloring == MarkColoring::Move ? LegendShape::Up : LegendShape::Diamond};
    }
    return {theme().alarm, LegendShape::Down};
}

Kind kindOf(const Trace& trace, const Preemption& mark, MarkColoring coloring) {
    const std::optional<QueueStay> stay = stayAt(trace, {mark.thread, mark.time});
    if (!stay) {
        return Kind::Faint;
    }
    const Catalog& catalog = trace.catalog;
    const Cause& cause = stay->cause;
    if (coloring == MarkColoring::Move) {
        const CoreTier from = stay->from ? catalog[stay->from].kind.tier() : CoreTier::Unknown;
        const CoreTier to = stay->to ? catalog[stay->to].kind.tier() : from;
        return to == from ? Kind::Faint : (to < from ? Kind::Striking : Kind::Plain);
    }
    if (coloring == MarkColoring::Reason && cause.kind == CauseKind::Balanced) {
        return Kind::Striking;
    }
    if (cause.kind != CauseKind::Forced || (coloring == MarkColoring::Preemptor && !cause.other)) {
        return Kind::Faint;
    }
    const bool byOwnProcess =
        cause.other && catalog[cause.other].process == catalog[mark.thread].process;
    return coloring == MarkColoring::Reason || byOwnProcess ? Kind::Plain : Kind::Striking;
}

/// The index of the first preemption at or after the time.
std::size_t firstFrom(const Column<Preemption>& marks, Nanos time) {
    return marks.partitionPoint([time](const Preemption& mark) { return mark.time < time; });
}

/// At most one mark for each few pixels. Where routine marks would run together, they become a
/// thin line in the colour of the first.
void paintMarks(const RowCanvas& canvas, const Column<Preemption>& marks, bool routine) {
    const TimeAxis& axis = canvas.axis;
    const MarkColoring coloring = canvas.style.marks();
    const Nanos spacing = std::max(axis.lengthOf(kMarkSpacing), 1ns);
    std::size_t i = firstFrom(marks, axis.range.start);
    while (i < marks.size() && marks[i].time < axis.range.end) {
        const Nanos time = marks[i].time;
        const Look look = lookOf(coloring, kindOf(canvas.state.trace(), marks[i], coloring));
        const std::size_t next = firstFrom(marks, time + spacing);
        const bool crowded = (i + 1 < marks.size() && marks[i + 1].time < time + 2 * spacing) ||
                             (i > 0 && marks[i - 1].time > time - 2 * spacing);
        if (routine && crowded) {
            const bool runsOn = next < marks.size() && marks[next].time < time + 2 * spacing;
            const TimeRange run{time, marks[runsOn ? next : next - 1].time};
            canvas.painter.fillRect(canvas.rectOf(run, 1, 2), withAlpha(look.color, 0.65));
        } else {
            drawMark(canvas.painter, axis.xOf(time), 0, look.color, look.shape);
        }
        i = next;
    }
}

} // namespace

void paintPreemptionMarks(const RowCanvas& canvas, CoreId core) {
    const CorePreemptions& marks = canvas.state.trace().preemptions[core];
    paintMarks(canvas, marks.others, true);
    paintMarks(canvas, marks.balanced, false);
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

std::vector<LegendEntry> preemptionLegend() {
    // In the order of MarkColoring, and of Kind.
    const std::array<QStringList, 3> words{
        QStringList{QObject::tr("Balanced off"), QObject::tr("Forced off"),
                    QObject::tr("Yielded or unknown")},
        QStringList{QObject::tr("By another process"), QObject::tr("By its own"),
                    QObject::tr("By none")},
        QStringList{QObject::tr("To a slower core"), QObject::tr("To a faster"),
                    QObject::tr("Neither")}};
    std::vector<LegendEntry> legend;
    for (const MarkColoring coloring :
         {MarkColoring::Reason, MarkColoring::Preemptor, MarkColoring::Move}) {
        for (const Kind kind : {Kind::Striking, Kind::Plain, Kind::Faint}) {
            const Look look = lookOf(coloring, kind);
            legend.push_back({words[indexOf(coloring)][static_cast<int>(kind)], look.color,
                              look.shape, [coloring](const TimelineStyle& style) {
                                  return style.marks() == coloring;
                              }});
        }
    }
    return legend;
}

} // namespace corelane::ui
