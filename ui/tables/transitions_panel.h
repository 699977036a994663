#pragma once

#include "ui/tables/table_panel.h"

class QTextBrowser;

namespace corelane::ui {

class StackState;

/// Each change of state, and beside the list what was different after the chosen one.
class TransitionsPanel : public TablePanel {
    Q_OBJECT

public:
    TransitionsPanel(ViewState& state, StackState& stacks);

private:
    void compute() override;
    void rearrange() override { compute(); }
    void forget() override {}
    void choose(const Table::Row& row, bool zoom) override;
    void markChosenRow();
    void explain();
    void showFigures();

    /// Those that the rows are numbered by.
    std::vector<Transition> listed_;
    QTextBrowser* figures_;
    Report report_;
    JobRunner figureJobs_{this};
};

} // namespace corelane::ui
