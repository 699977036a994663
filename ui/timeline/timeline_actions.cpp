#include "ui/timeline/timeline_actions.h"

#include "core/analysis/run_queue.h"

#include <QActionGroup>
#include <QMenu>

namespace corelane::ui {
namespace {

void goToWaker(LaneView& lanes, ViewState& state) {
    const std::optional<QueueStay> stay =
        state.moment() ? wakeUpOf(state.trace(), *state.moment()) : std::nullopt;
    std::optional<Moment> waker = stay ? wakerOf(state.trace(), *state.moment()) : std::nullopt;
    if (!waker) {
        return;
    }
    const Nanos time = timeOf(*waker);
    if (lanes.scrollingRowOf(*waker) == nullptr && stay->cause.core) {
        waker = CoreMoment{stay->cause.core, time};
    }
    if (const TimeRange visible = state.visible(); !visible.contains(time)) {
        state.pan(time - visible.start - visible.length() / 2);
    }
    state.inspectMoment(waker);
    if (const PlacedRow* row = lanes.scrollingRowOf(*waker)) {
        lanes.scrollTo(*row);
    }
}

void addMarkChoices(QMenu& menu, TimelineStyle& style) {
    auto* group = new QActionGroup(&menu);
    const auto add = [&](const QString& text, MarkColoring coloring) {
        QAction* action = group->addAction(menu.addAction(text));
        action->setCheckable(true);
        action->setChecked(style.marks() == coloring);
        QObject::connect(action, &QAction::triggered, &style,
                         [&style, coloring] { style.colorMarksBy(coloring); });
    };
    add(QObject::tr("&Reason"), MarkColoring::Reason);
    add(QObject::tr("&Who Took the Core"), MarkColoring::Preemptor);
    add(QObject::tr("&Move Between Kinds of Core"), MarkColoring::Move);
}

} // namespace

void addTimelineActions(QMenu& menu, LaneView& lanes, ViewState& state) {
    QAction* waker = menu.addAction(QObject::tr("Go &Back to the Waker"));
    waker->setShortcut(Qt::Key_B);
    QObject::connect(waker, &QAction::triggered, &lanes,
                     [&lanes, &state] { goToWaker(lanes, state); });

    QAction* byState = menu.addAction(QObject::tr("Colour &Threads by State"));
    byState->setCheckable(true);
    byState->setShortcut(Qt::Key_T);
    QObject::connect(byState, &QAction::toggled, &lanes.timelineStyle(),
                     &TimelineStyle::colorThreadsByState);

    addMarkChoices(*menu.addMenu(QObject::tr("&Mark Preemptions by")), lanes.timelineStyle());
}

} // namespace corelane::ui
