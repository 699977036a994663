#pragma once

#include "ui/tables/table_panel.h"

namespace corelane::ui {

/// All of the user's marks, whatever is selected.
class MarksPanel : public TablePanel {
    Q_OBJECT

public:
    explicit MarksPanel(ViewState& state);

private:
    void compute() override;
    void rearrange() override { compute(); }
    void forget() override {}
    void choose(const Table::Row& row, bool zoom) override;
};

} // namespace corelane::ui
