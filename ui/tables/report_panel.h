#pragma once

#include "core/analysis/reports/reports.h"
#include "ui/tables/table_panel.h"

class QComboBox;

namespace corelane::ui {

/// The tables of one report, one at a time. A click on a heading sorts by it.
class ReportPanel : public TablePanel {
    Q_OBJECT

public:
    ReportPanel(ViewState& state, const ReportKind& kind);

private:
    void compute() override;
    void setReport(std::shared_ptr<const Report> report);
    void showTable();

    ReportKind kind_;
    QComboBox* picker_;
    std::shared_ptr<const Report> report_;
};

} // namespace corelane::ui
