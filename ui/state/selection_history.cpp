#include "ui/state/selection_history.h"

namespace corelane::ui {

void SelectionHistory::recordChange(const Entry& from, const Selection& to) {
    constexpr std::size_t kMaxSteps = 200;
    later_.clear();
    if (!isStepOpen_) {
        earlier_.push_back(from);
        isStepOpen_ = true;
    } else if (earlier_.back().selection == to) {
        // A step that leads nowhere would make Back seem broken.
        earlier_.pop_back();
        isStepOpen_ = false;
    }
    if (earlier_.size() > kMaxSteps) {
        earlier_.pop_front();
    }
}

SelectionHistory::Entry SelectionHistory::goBack(const Entry& current) {
    return move(earlier_, later_, current);
}

SelectionHistory::Entry SelectionHistory::goForward(const Entry& current) {
    return move(later_, earlier_, current);
}

SelectionHistory::Entry SelectionHistory::move(std::deque<Entry>& from, std::deque<Entry>& to,
                                               const Entry& current) {
    endStep();
    to.push_back(current);
    Entry entry = std::move(from.back());
    from.pop_back();
    return entry;
}

} // namespace corelane::ui
