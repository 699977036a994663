#include "ui/timeline/input/timeline_actions.h"

#include "ui/dialogs/mark_dialog.h"
#include "ui/timeline/input/lane_commands.h"
#include "ui/timeline/input/lane_keys.h"
#include "ui/timeline/input/stepper.h"

#include <QActionGroup>
#include <QMenu>

#include <functional>

namespace corelane::ui {
namespace {

template <class Value>
using Choices = std::initializer_list<std::pair<QString, Value>>;

/// The selected range; or else the inspected interval, the last step, the pointer, or the middle of
/// the view.
TimeRange rangeToMark(const LaneView& lanes, const ViewState& state) {
    if (state.selection().hasRange()) {
        return state.selection().range;
    }
    if (state.moment()) {
        return inspect(state.trace(), *state.moment()).range;
    }
    const std::optional<Landmark>& step = lanes.guides().marker;
    const Nanos time =
        std::clamp(step ? step->time : lanes.pointerTime().value_or(state.visible().middle()), 0ns,
                   state.extent().end);
    return {time, time};
}

class TimelineMenu {
public:
    TimelineMenu(QMenu& menu, LaneView& lanes, ViewState& state)
        : menu_(menu), lanes_(lanes), state_(state), context_(*new QMenu(&lanes)) {
        context_.setObjectName("laneMenu");
        QObject::connect(&lanes, &LaneView::contextMenuRequested, &context_,
                         [context = &context_](QPoint position) { context->popup(position); });
    }

    void build() const {
        addSteps();
        menu_.addSeparator();
        addLaneItems();
        addSeparators();
        addArrangingItems();
        addSeparators();
        addColorings();
        addRuler();
        addMarking();
    }

private:
    /// Its handler is not called before something is open.
    QAction* add(QMenu& menu, const QString& text, const QKeySequence& key,
                 const std::function<void()>& handler) const {
        QAction* action = menu.addAction(text);
        action->setShortcut(key);
        QObject::connect(action, &QAction::triggered, &lanes_, [handler, &state = state_] {
            if (state.document() != nullptr) {
                handler();
            }
        });
        return action;
    }

    QAction* addToBoth(const QString& text, const QKeySequence& key,
                       const std::function<void()>& handler) const {
        QAction* action = add(menu_, text, key, handler);
        context_.addAction(action);
        return action;
    }

    QMenu& addMenuToBoth(const QString& title) const {
        QMenu* menu = menu_.addMenu(title);
        context_.addMenu(menu);
        return *menu;
    }

    void addSeparators() const {
        menu_.addSeparator();
        context_.addSeparator();
    }

    /// Calls `update` now, and whenever the rows change.
    void keepUpToDate(const std::function<void()>& update) const {
        QObject::connect(&lanes_, &LaneView::rowsChanged, &menu_, update);
        update();
    }

    /// One of them is checked. The first is at the start.
    template <class Value>
    QList<QAction*> addChoices(QMenu& menu, Choices<Value> choices,
                               const std::function<void(Value)>& choose) const {
        auto* group = new QActionGroup(&menu);
        for (const auto& choice : choices) {
            group->addAction(add(menu, choice.first, {}, std::bind_front(choose, choice.second)))
                ->setCheckable(true);
        }
        group->actions().constFirst()->setChecked(true);
        return group->actions();
    }

    void addSteps() const {
        auto* stepper = new Stepper(lanes_, state_);
        QMenu& next = *menu_.addMenu(QObject::tr("Go to &Next"));
        QMenu& previous = *menu_.addMenu(QObject::tr("Go to Pre&vious"));
        const auto addPair = [&](const QString& text, const QKeySequence& forward,
                                 const QKeySequence& back, const std::function<void(int)>& step) {
            add(next, text, forward, [step] { step(1); });
            add(previous, text, back, [step] { step(-1); });
        };
        const auto toLandmark = [stepper](LandmarkKind kind) {
            return std::bind_front(&Stepper::toLandmark, stepper, kind);
        };
        addPair(QObject::tr("&Preemption"), Qt::Key_P, Qt::SHIFT | Qt::Key_P,
                toLandmark(LandmarkKind::Preemption));
        addPair(QObject::tr("&Migration"), Qt::Key_M, Qt::SHIFT | Qt::Key_M,
                toLandmark(LandmarkKind::Migration));
        addPair(QObject::tr("Wake&up"), Qt::Key_U, Qt::SHIFT | Qt::Key_U,
                toLandmark(LandmarkKind::Wakeup));
        addPair(QObject::tr("&Nap Edge"), Qt::Key_N, Qt::SHIFT | Qt::Key_N,
                std::bind_front(&Stepper::toNapEdge, stepper));
        addPair(QObject::tr("&Transition"), Qt::Key_G, Qt::SHIFT | Qt::Key_G,
                std::bind_front(&Stepper::toTransition, stepper));
        addPair(QObject::tr("M&ark"), Qt::Key_J, Qt::SHIFT | Qt::Key_J,
                std::bind_front(&Stepper::toMark, stepper));
        addPair(QObject::tr("&Interval"), Qt::Key_Period, Qt::Key_Comma,
                std::bind_front(&Stepper::toInterval, stepper));
        // The arrow keys are no shortcuts, since the other panels need them too.
        addPair(QObject::tr("&Lane"), {}, {}, [&lanes = lanes_, &state = state_](int direction) {
            stepLane(lanes, state, direction, false);
        });
        add(menu_, QObject::tr("Go &Back to the Waker"), Qt::Key_B,
            [stepper] { stepper->toWaker(); });
        add(menu_, QObject::tr("Return to the &Woken Thread"), Qt::SHIFT | Qt::Key_B,
            [stepper] { stepper->toWoken(); });
    }

    void addLaneItems() const {
        LaneView& lanes = lanes_;
        ViewState& state = state_;
        QAction* select = addToBoth(QObject::tr("Se&lect the Lane"), {}, [&lanes, &state] {
            if (const PlacedRow* current = lanes.currentRow()) {
                pickLane(lanes, state, current->key(), Picking::Toggle);
            }
        });
        QAction* pin = addToBoth(QObject::tr("&Pin to the Top"), Qt::Key_K,
                                 [&lanes, &state] { togglePins(lanes, state); });
        QAction* hide = addToBoth(QObject::tr("&Hide"), Qt::Key_H,
                                  [&lanes, &state] { hideLanes(lanes, state); });
        QAction* show = addToBoth(QObject::tr("&Show Hidden Lanes"), Qt::SHIFT | Qt::Key_H,
                                  [&lanes] { showHiddenLanes(lanes); });
        QAction* unpin = addToBoth(QObject::tr("Unp&in All"), Qt::SHIFT | Qt::Key_K, [&lanes] {
            LaneArrangement arrangement = lanes.arrangement();
            arrangement.pinned.clear();
            lanes.arrange(std::move(arrangement));
        });
        select->setCheckable(true);
        pin->setCheckable(true);
        keepUpToDate([=, &lanes, &state] {
            const PlacedRow* current = lanes.currentRow();
            const bool has = current != nullptr;
            select->setEnabled(has && (current->row->thread() || current->row->core()));
            select->setChecked(has && current->row->isIn(state.selection()));
            pin->setEnabled(has);
            pin->setChecked(has && lanes.arrangement().pinned.contains(current->key()));
            hide->setEnabled(has);
            show->setEnabled(!lanes.arrangement().hidden.isEmpty());
            unpin->setEnabled(!lanes.arrangement().pinned.isEmpty());
        });
    }

    void addSwitch(const QString& text, bool LaneArrangement::*setting) const {
        QAction* action = addToBoth(text, {}, [&lanes = lanes_, setting] {
            LaneArrangement arrangement = lanes.arrangement();
            arrangement.*setting = !(arrangement.*setting);
            lanes.arrange(std::move(arrangement));
        });
        action->setCheckable(true);
        keepUpToDate([action, &lanes = lanes_, setting] {
            action->setChecked(lanes.arrangement().*setting);
        });
    }

    void addArrangingItems() const {
        LaneView& lanes = lanes_;
        QAction* fold = addToBoth(QObject::tr("Fold or Unfold the &Group"), {},
                                  [&lanes] { toggleFold(lanes); });
        keepUpToDate([fold, &lanes] {
            const PlacedRow* current = lanes.currentRow();
            fold->setEnabled(current != nullptr && current->group != nullptr);
        });
        addToBoth(QObject::tr("Fold &All Groups"), {}, [&lanes] { foldAll(lanes, false); });
        addToBoth(QObject::tr("&Unfold All Groups"), {}, [&lanes] { foldAll(lanes, true); });
        add(menu_, QObject::tr("&Filter Lanes"), Qt::Key_L, [&lanes] { lanes.focusFilter(); });
        addSwitch(QObject::tr("&Only Threads That Ran"), &LaneArrangement::onlyThreadsThatRan);
        addSwitch(QObject::tr("Calls and Other Spans Un&der Threads"),
                  &LaneArrangement::showsSpansOfThreads);
        addChoices<ThreadOrder>(
            addMenuToBoth(QObject::tr("Sort Thr&eads by")),
            {{QObject::tr("Thread &Id"), ThreadOrder::Usual},
             {QObject::tr("&Name"), ThreadOrder::Name},
             {QObject::tr("&CPU Time"), ThreadOrder::CpuTime},
             {QObject::tr("Time &Waiting for a Core"), ThreadOrder::WaitingTime}},
            [&lanes](ThreadOrder order) {
                LaneArrangement arrangement = lanes.arrangement();
                arrangement.order = order;
                lanes.arrange(std::move(arrangement));
            });
    }

    void addColorings() const {
        TimelineStyle& style = lanes_.timelineStyle();
        QMenu& colorings = addMenuToBoth(QObject::tr("&Colour by"));
        // In the order of Coloring.
        const QList<QAction*> choices =
            addChoices<Coloring>(colorings,
                                 {{QObject::tr("&Kind of Core"), Coloring::CoreKind},
                                  {QObject::tr("&Process"), Coloring::Process},
                                  {QObject::tr("&Thread"), Coloring::Thread},
                                  {QObject::tr("&State"), Coloring::State},
                                  {QObject::tr("P&riority"), Coloring::Priority}},
                                 [&style](Coloring coloring) { style.colorBy(coloring); });
        QObject::connect(&style, &TimelineStyle::changed, &colorings, [choices, &style] {
            choices[static_cast<int>(style.coloring())]->setChecked(true);
        });
        colorings.addSeparator();
        add(colorings, QObject::tr("The &Next of These"), Qt::Key_C, [choices, &style] {
            choices[(static_cast<int>(style.coloring()) + 1) % choices.size()]->trigger();
        });
        add(colorings, QObject::tr("State, or &Back"), Qt::Key_T, [&style] {
            style.colorBy(style.coloring() == Coloring::State ? Coloring::CoreKind
                                                              : Coloring::State);
        });
        addChoices<MarkColoring>(addMenuToBoth(QObject::tr("Colour Preemp&tions by")),
                                 {{QObject::tr("&Reason"), MarkColoring::Reason},
                                  {QObject::tr("&Who Took the Core"), MarkColoring::Preemptor},
                                  {QObject::tr("&Move Between Kinds of Core"), MarkColoring::Move}},
                                 [&style](MarkColoring marks) { style.colorMarksBy(marks); });
    }

    void addRuler() const {
        addToBoth(QObject::tr("Measure with the &Ruler"), Qt::Key_R,
                  [&lanes = lanes_, &state = state_] { toggleRuler(lanes, state); })
            ->setCheckable(true);
    }

    void addMarking() const {
        addToBoth(QObject::tr("Add a &Mark…"), Qt::Key_I, [&lanes = lanes_, &state = state_] {
            const Mark mark{
                rangeToMark(lanes, state),
                QObject::tr("Mark %1").arg(state.marks().all().size() + 1).toStdString()};
            if (state.trace().duration) {
                (new MarkDialog(mark, state.marks(), lanes.window()))->open();
            }
        });
    }

    QMenu& menu_;
    LaneView& lanes_;
    ViewState& state_;
    QMenu& context_;
};

} // namespace

void addTimelineActions(QMenu& menu, LaneView& lanes, ViewState& state) {
    TimelineMenu(menu, lanes, state).build();
}

} // namespace corelane::ui
