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
    /// Of the selected process or the machine. It is shown before beside after.
    void toTransition(int direction);
    void toMark(int direction);
    /// Along the lane of the inspected interval, or else the current lane.
    void toInterval(int direction);
    /// From the inspected slice to the thread that woke it.
    void toWaker();
    /// Back along the chain of wakers, to the thread that the inspected one woke.
    void toWoken();

private:
    /// The last step or the inspected moment while it is in view, or else the edge of the view.
    Landmark origin(int direction) const;
    /// The first of the items, which are in time order, that lies beyond the origin.
    template <class Item, class TimeOf>
    std::optional<Item> nextOf(std::vector<Item> items, int direction, TimeOf timeOfItem) const;
    std::vector<Transition> transitions() const;
    void inspect(const Moment& moment);
    void mark(Landmark landmark, const QString& notice);
    void reportNone(const QString& what, int direction);

    LaneView& view_;
    ViewState& state_;
    JobRunner jobs_;
};

} // namespace corelane::ui
