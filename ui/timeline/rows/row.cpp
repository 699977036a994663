#include "ui/timeline/rows/row.h"

#include "ui/panels/inspection_html.h"

namespace corelane::ui {

std::optional<Moment> Row::momentAt(const ViewState&, const RowPoint&) const {
    return std::nullopt;
}

std::optional<TimeRange> Row::rangeAt(const ViewState&, const RowPoint&) const {
    return std::nullopt;
}

ThreadId Row::threadAt(const ViewState&, const RowPoint&) const {
    return thread();
}

QString Row::toolTip(const ViewState& state, const RowPoint& point) const {
    const std::optional<Moment> moment = point.onLabel ? std::nullopt : momentAt(state, point);
    return moment ? fieldsHtml(inspect(state.trace(), *moment), Wrapping::None) : QString();
}

bool Row::holds(const Moment&) const {
    return false;
}

std::pair<int, int> Row::bandOf(const Moment&) const {
    return {0, height()};
}

} // namespace corelane::ui
