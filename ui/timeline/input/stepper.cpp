#include "ui/timeline/input/stepper.h"

#include "core/analysis/threads/run_queue.h"
#include "ui/theme/text.h"

#include <algorithm>

namespace corelane::ui {
namespace {

QString nameOf(LandmarkKind kind) {
    switch (kind) {
    case LandmarkKind::Preemption:
        return QObject::tr("preemption");
    case LandmarkKind::Migration:
        return QObject::tr("migration");
    case LandmarkKind::Wakeup:
        break;
    }
    return QObject::tr("wakeup");
}

QString describe(const Trace& trace, LandmarkKind kind, Landmark landmark) {
    const QString thread = toQt(trace.catalog.nameOf(landmark.thread));
    if (kind == LandmarkKind::Migration) {
        const CoreId core =
            trace.threadLanes[landmark.thread].at(landmark.time).value_or(ThreadInterval()).core;
        return QObject::tr("%1 moves to %2").arg(thread, toQt(trace.catalog.labelOf(core)));
    }
    return kind == LandmarkKind::Preemption ? QObject::tr("%1 is preempted").arg(thread)
                                            : QObject::tr("%1 is woken").arg(thread);
}

QString describeNapEdge(const Trace& trace, const Transition& edge) {
    const QString text = edge.from == "awake" ? QObject::tr("%1 starts to nap (%2)")
                                              : QObject::tr("%1 wakes from its nap (%2)");
    return text.arg(toQt(trace.catalog.nameOf(edge.process)), toQt(nameOf(edge.certainty)));
}

} // namespace

Stepper::Stepper(LaneView& view, ViewState& state)
    : QObject(&view), view_(view), state_(state), jobs_(this) {
    connect(&state, &ViewState::opened, this, [this] { jobs_.cancel(); });
}

Landmark Stepper::origin(int direction) const {
    const TimeRange visible = state_.visible();
    const std::optional<Landmark>& marker = view_.guides().marker;
    if (marker && visible.contains(marker->time)) {
        return *marker;
    }
    const std::optional<Moment>& moment = state_.moment();
    if (moment && visible.contains(timeOf(*moment))) {
        const auto* onThread = std::get_if<ThreadMoment>(&*moment);
        return {timeOf(*moment), onThread != nullptr ? onThread->thread : ThreadId()};
    }
    return {direction > 0 ? visible.start : visible.end};
}

void Stepper::toLandmark(LandmarkKind kind, int direction) {
    const Trace& trace = state_.trace();
    if (kind != LandmarkKind::Migration && !trace.hasThreadStates()) {
        view_.editGuides().notice =
            tr("No %1 is recorded. The System Trace template records them.").arg(nameOf(kind));
        return;
    }
    jobs_.start(
        [shown = state_.document()->trace, selection = state_.selection(), kind,
         from = origin(direction), direction](Progress& progress) {
            return findLandmark(*shown, selection, kind, from, direction, progress);
        },
        [this, kind, direction](const std::optional<Landmark>& found) {
            if (!found) {
                reportNone(nameOf(kind), direction);
                return;
            }
            const bool sampled = state_.trace().threadLaneSource == LaneSource::Samples;
            mark(*found,
                 describe(state_.trace(), kind, *found) + (sampled ? tr(" (sampled)") : QString()));
            inspect(ThreadMoment{found->thread, found->time});
        });
}

template <class Item, class TimeOf>
std::optional<Item> Stepper::nextOf(std::vector<Item> items, int direction,
                                    TimeOf timeOfItem) const {
    if (direction < 0) {
        std::ranges::reverse(items);
    }
    const Nanos from = origin(direction).time;
    const bool isFromEdge = view_.guides().marker.value_or(Landmark{-1ns}).time != from;
    const auto next = std::ranges::find_if(items, [&](const Item& item) {
        const Nanos ahead = direction * (std::invoke(timeOfItem, item) - from);
        return ahead > 0ns || (ahead == 0ns && isFromEdge);
    });
    return next == items.end() ? std::nullopt : std::optional(*next);
}

std::vector<Transition> Stepper::transitions() const {
    return selectedTransitions(state_.trace(), state_.stateHistory(),
                               {.process = state_.selection().process});
}

void Stepper::toNapEdge(int direction) {
    jobs_.cancel();
    std::vector<Transition> edges = transitions();
    std::erase_if(edges,
                  [](const Transition& change) { return change.kind != TransitionKind::AppNap; });
    if (const std::optional<Transition> next = nextOf(edges, direction, &Transition::time)) {
        state_.inspectMoment(std::nullopt);
        mark({next->time}, describeNapEdge(state_.trace(), *next));
    } else {
        reportNone(tr("nap edge"), direction);
    }
}

void Stepper::toTransition(int direction) {
    jobs_.cancel();
    const std::vector<Transition> all = transitions();
    // Several may share a moment, so a step from one goes by its place in the list.
    const auto chosen = std::ranges::find(all, state_.transition());
    const std::ptrdiff_t index = chosen - all.begin() + direction;
    std::optional<Transition> next = nextOf(all, direction, &Transition::time);
    if (chosen != all.end() && state_.visible().contains(chosen->time)) {
        next =
            index >= 0 && index < std::ssize(all) ? std::optional(chosen[direction]) : std::nullopt;
    }
    next ? state_.showTransition(*next) : reportNone(tr("transition"), direction);
}

void Stepper::toMark(int direction) {
    jobs_.cancel();
    const auto startOf = [](const Mark& item) {
        return item.range.start;
    };
    if (const std::optional<Mark> next = nextOf(state_.marks().all(), direction, startOf)) {
        state_.showMark(*next);
        mark({next->range.start}, toQt(next->name));
    } else {
        reportNone(tr("mark"), direction);
    }
}

void Stepper::toInterval(int direction) {
    const PlacedRow* current = view_.currentRow();
    std::optional<Moment> moment = state_.moment();
    if (moment) {
        moment = neighbourOf(state_.trace(), *moment, direction);
    } else if (current != nullptr) {
        const TimeRange visible = state_.visible();
        moment = current->row->momentAt(
            state_, {.time = visible.middle(), .y = current->row->height() - 1});
    }
    if (moment) {
        inspect(*moment);
    }
}

void Stepper::toWaker() {
    const std::optional<Moment> moment = state_.moment();
    const std::optional<QueueStay> stay = moment ? wakeUpOf(state_.trace(), *moment) : std::nullopt;
    const std::optional<Moment> waker = stay ? wakerOf(state_.trace(), *moment) : std::nullopt;
    if (!waker) {
        view_.editGuides().notice =
            moment ? tr("No thread is known to have woken this one") : tr("Click a slice first");
        return;
    }
    const bool coreStandsIn =
        view_.rows().ownerOf(state_.trace(), *waker).second == nullptr && stay->cause.core;
    state_.followWaker(coreStandsIn ? CoreMoment{stay->cause.core, timeOf(*waker)} : *waker);
}

void Stepper::toWoken() {
    const std::vector<Moment>& trail = state_.trail();
    const auto current = std::ranges::find(trail, state_.moment());
    if (current == trail.begin()) {
        view_.editGuides().notice = tr("This is where the chain of wakers began");
        return;
    }
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the calls may change the trail.
    const Moment woken = current[-1];
    state_.bringIntoView(timeOf(woken));
    state_.reveal(woken);
}

void Stepper::inspect(const Moment& moment) {
    state_.bringIntoView(timeOf(moment));
    state_.inspectMoment(moment);
    if (const PlacedRow* row = view_.rows().find(moment)) {
        view_.scrollTo(*row);
    }
}

void Stepper::mark(Landmark landmark, const QString& notice) {
    state_.bringIntoView(landmark.time);
    Guides& guides = view_.editGuides();
    guides.marker = landmark;
    guides.notice = notice + " · " + toQt(formatTime(landmark.time, 1us));
    guides.measureTo({landmark.time, landmark.time});
}

void Stepper::reportNone(const QString& what, int direction) {
    const QString text = direction > 0 ? tr("No later %1 in what is selected")
                                       : tr("No earlier %1 in what is selected");
    view_.editGuides().notice = text.arg(what);
}

} // namespace corelane::ui
