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

QString describe(const Trace& trace, const NapEdge& edge) {
    const QString text = edge.begins ? QObject::tr("%1 starts to nap (%2)")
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

void Stepper::toNapEdge(int direction) {
    jobs_.cancel();
    std::vector<NapEdge> edges =
        napEdges(state_.trace(), state_.diagnosis(), state_.selection().process);
    if (direction < 0) {
        std::ranges::reverse(edges);
    }
    const Nanos from = origin(direction).time;
    const auto next = std::ranges::find_if(
        edges, [&](const NapEdge& edge) { return direction * (edge.time - from) > 0ns; });
    if (next == edges.end()) {
        reportNone(tr("nap edge"), direction);
        return;
    }
    state_.inspectMoment(std::nullopt);
    mark({next->time}, describe(state_.trace(), *next));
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
    const bool coreStandsIn = view_.rows().find(*waker) == nullptr && stay->cause.core;
    inspect(coreStandsIn ? CoreMoment{stay->cause.core, timeOf(*waker)} : *waker);
}

void Stepper::bringIntoView(Nanos time) {
    if (!state_.visible().contains(time)) {
        state_.pan(time - state_.visible().middle());
    }
}

void Stepper::inspect(const Moment& moment) {
    bringIntoView(timeOf(moment));
    state_.inspectMoment(moment);
    if (const PlacedRow* row = view_.rows().find(moment)) {
        view_.scrollTo(*row);
    }
}

void Stepper::mark(Landmark landmark, const QString& notice) {
    bringIntoView(landmark.time);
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
