#pragma once

#include "core/query/selection.h"

#include <deque>

namespace corelane::ui {

/// The selections to go back and forward to. Changes add up to one step until that is ended.
class SelectionHistory {
public:
    struct Entry {
        Selection selection;
        /// What was in view when the selection was left.
        TimeRange visible;
    };

    void recordChange(const Entry& from, const Selection& to);
    void endStep() { isStepOpen_ = false; }

    bool canGoBack() const { return !earlier_.empty(); }
    bool canGoForward() const { return !later_.empty(); }
    /// These return where to go. There must be somewhere.
    Entry goBack(const Entry& current);
    Entry goForward(const Entry& current);

private:
    Entry move(std::deque<Entry>& from, std::deque<Entry>& to, const Entry& current);

    std::deque<Entry> earlier_;
    std::deque<Entry> later_;
    bool isStepOpen_ = false;
};

} // namespace corelane::ui
