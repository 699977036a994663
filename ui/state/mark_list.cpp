#include "ui/state/mark_list.h"

namespace corelane::ui {

void MarkList::add(Mark mark) {
    const auto later = std::ranges::upper_bound(
        marks_, mark.range.start, {}, [](const Mark& other) { return other.range.start; });
    marks_.insert(later, std::move(mark));
    Q_EMIT changed();
}

void MarkList::remove(const Mark& mark) {
    if (const auto found = std::ranges::find(marks_, mark); found != marks_.end()) {
        marks_.erase(found);
        Q_EMIT changed();
    }
}

} // namespace corelane::ui
