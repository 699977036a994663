#include "ui/tables/events_panel.h"

#include "core/base/text.h"

#include <QLineEdit>
#include <QTableView>

namespace corelane::ui {

EventsPanel::EventsPanel(ViewState& state) : TablePanel(state, tr("Events")) {
    filter().setPlaceholderText(tr("Name, thread or 0x…"));
    connect(&state, &ViewState::momentChanged, this, &EventsPanel::followMoment);
}

RowSource EventsPanel::allRows() const {
    if (!events_) {
        return TablePanel::allRows();
    }
    return {EventList::columns(), events_->list.size(), [events = events_](std::size_t row) {
                return events->list.row(row);
            }};
}

void EventsPanel::compute() {
    jobs().start(
        [trace = state().document()->trace, selection = state().selection(), text = filterText(),
         order = order()](Progress& progress) {
            EventList list(*trace, selection, text, progress);
            if (order) {
                list.sort(*order, progress);
            }
            return std::make_shared<const Events>(Events{trace, std::move(list)});
        },
        [this](const std::shared_ptr<const Events>& events) {
            events_ = events;
            showPage(0);
            followMoment();
        });
}

void EventsPanel::showEvent(QShowEvent* event) {
    TablePanel::showEvent(event);
    followMoment();
}

void EventsPanel::showPage(std::size_t first) {
    const EventList& list = events_->list;
    pageStart_ = first;
    const std::size_t count = std::min(list.size() - first, kMaxListedRows);
    const std::string part = count < list.size() ? ". " + formatCount(count) +
                                                       " are listed at a time: click the "
                                                       "timeline or select a range for the others."
                                                 : "";
    display({EventList::columns(), count,
             [events = events_, first](std::size_t row) {
                 return events->list.row(first + row);
             }},
            list.caption() + part);
}

void EventsPanel::followMoment() {
    const std::optional<Moment>& moment = state().moment();
    if (!moment || !events_ || events_->list.size() == 0 || !isVisible() || view().hasFocus()) {
        return;
    }
    if (!events_->list.isInTimeOrder()) {
        return;
    }
    const std::size_t row = events_->list.rowAt(timeOf(*moment));
    if (row < pageStart_ || row >= pageStart_ + kMaxListedRows) {
        showPage(row - std::min(row, kMaxListedRows / 2));
    }
    const QModelIndex index = view().model()->index(static_cast<int>(row - pageStart_), 0);
    view().setCurrentIndex(index);
    view().scrollTo(index, QAbstractItemView::PositionAtCenter);
}

} // namespace corelane::ui
