#pragma once

#include "ui/panels/side_panel.h"
#include "ui/state/view_state.h"

namespace corelane::ui {

/// The overview, and why the process was slow: one card for each finding, whose evidence links to
/// the timeline.
class FindingsPanel : public SidePanel {
    Q_OBJECT

public:
    explicit FindingsPanel(ViewState& state, QWidget* parent = nullptr);

Q_SIGNALS:
    /// For the stacks during the finding against those before it.
    void comparisonWanted(const Finding& finding);

private:
    void refresh();
    void addFinding(const Finding& finding, bool expanded);
    bool canCompare(const Finding& finding) const;
    void addCheckSummary(const Verdict& verdict);
    void addChecked(const std::vector<AbsenceGroup>& groups);
    void addNotChecked(const std::vector<NotCheckedGroup>& gaps);
    void follow(const Finding& finding, const QString& link);

    ViewState& state_;
    /// Points into the diagnosis. Null for the first in the list.
    const Finding* expanded_ = nullptr;
    bool listsChecks_ = false;
};

} // namespace corelane::ui
