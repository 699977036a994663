#pragma once

#include "ui/timeline/lane_view.h"

namespace corelane::ui {

/// Steps along the timeline. A direction is +1 for later and -1 for earlier.
class Stepper : public QObject {
    Q_OBJECT

public:
    Stepper(LaneView& view, ViewState& state);

    /// Among the selected threads and cores. The search runs in the background.
    void toLandmark(LandmarkKind kind, int direction);
    void toNapEdge(int direction);
    /// Along the lane of the inspected interval, or else the current lane.
    void toInterval(int direction);
    /// From the inspected slice to the thread that woke it.
    void toWaker();

private:
    /// The last step or the inspected moment while it is in view, or else the edge of the view.
    Landmark origin(int direction) const;
    void bringIntoView(Nanos time);
    void inspect(const Moment& moment);
    void mark(Landmark landmark, const QString& notice);
    void reportNone(const QString& what, int direction);

    LaneView& view_;
    ViewState& state_;
    JobRunner jobs_;
};

} // namespace corelane::ui
