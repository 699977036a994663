#pragma once

#include "core/analysis/thread_phases.h"
#include "ui/state/view_state.h"

namespace corelane::ui {

enum class MarkColoring { Reason, Preemptor, Move };

/// What the timeline's colours stand for.
class TimelineStyle : public QObject {
    Q_OBJECT

public:
    TimelineStyle(ViewState& state, QObject* parent);

    /// Null while thread lanes are coloured by the kind of core, and until the states are worked
    /// out.
    const PhaseLanes* phases() const { return phases_.get(); }
    void colorThreadsByState(bool byState);

    MarkColoring marks() const { return marks_; }
    void colorMarksBy(MarkColoring coloring);

Q_SIGNALS:
    void changed();

private:
    void refreshPhases();

    ViewState& state_;
    bool byState_ = false;
    std::shared_ptr<const PhaseLanes> phases_;
    MarkColoring marks_ = MarkColoring::Reason;
    JobRunner jobs_;
};

} // namespace corelane::ui
