#include "ui/timeline/timeline_style.h"

namespace corelane::ui {

TimelineStyle::TimelineStyle(ViewState& state, QObject* parent)
    : QObject(parent), state_(state), jobs_(this) {
    connect(&state, &ViewState::opened, this, &TimelineStyle::refreshPhases);
}

void TimelineStyle::colorThreadsByState(bool byState) {
    if (std::exchange(byState_, byState) != byState) {
        refreshPhases();
    }
}

void TimelineStyle::colorMarksBy(MarkColoring coloring) {
    marks_ = coloring;
    Q_EMIT changed();
}

void TimelineStyle::refreshPhases() {
    jobs_.cancel();
    phases_.reset();
    Q_EMIT changed();
    if (!byState_ || state_.document() == nullptr) {
        return;
    }
    jobs_.start(
        [trace = state_.document()->trace](Progress& progress) {
            return std::make_shared<const PhaseLanes>(phaseLanes(*trace, progress));
        },
        [this](const std::shared_ptr<const PhaseLanes>& phases) {
            phases_ = phases;
            Q_EMIT changed();
        });
}

} // namespace corelane::ui
