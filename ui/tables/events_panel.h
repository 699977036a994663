#pragma once

#include "core/analysis/reports/event_list.h"
#include "ui/tables/table_panel.h"

namespace corelane::ui {

/// The raw events of the selection. It scrolls to the moment that is inspected on the timeline.
class EventsPanel : public TablePanel {
    Q_OBJECT

public:
    explicit EventsPanel(ViewState& state);

    RowSource allRows() const override;

private:
    struct Events {
        std::shared_ptr<const Trace> trace;
        EventList list;
    };

    void compute() override;
    void rearrange() override { invalidate(); }
    void forget() override { events_.reset(); }
    void showEvent(QShowEvent* event) override;
    void followMoment();
    void showPage(std::size_t first);

    /// Null while they are out of date.
    std::shared_ptr<const Events> events_;
    /// The first of the rows that the view is given.
    std::size_t pageStart_ = 0;
};

} // namespace corelane::ui
