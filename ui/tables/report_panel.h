#pragma once

#include "core/analysis/reports/reports.h"
#include "ui/tables/table_panel.h"

class QTabBar;

namespace corelane::ui {

/// The tables of one report, one at a time.
class ReportPanel : public TablePanel {
    Q_OBJECT

public:
    ReportPanel(ViewState& state, const ReportKind& kind);

    QString fileName() const override;

private:
    void compute() override;
    void rearrange() override;
    void forget() override { report_.reset(); }
    void setReport(std::shared_ptr<const Report> report);

    ReportKind kind_;
    QTabBar* picker_;
    bool isNewTrace_ = true;
    /// Null while it is out of date.
    std::shared_ptr<const Report> report_;
};

} // namespace corelane::ui
