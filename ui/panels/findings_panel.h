#pragma once

#include "core/record/plan.h"
#include "ui/panels/side_panel.h"
#include "ui/state/view_state.h"

#include <QSet>

namespace corelane::ui {

/// The overview, and why the chosen process was slow: one card for each finding, whose evidence
/// links to the timeline.
class FindingsPanel : public SidePanel {
    Q_OBJECT

public:
    explicit FindingsPanel(ViewState& state, QWidget* parent = nullptr);

Q_SIGNALS:
    /// For the stacks during the finding against those before it.
    void comparisonWanted(const Finding& finding);
    /// For a recording that would settle what was not checked.
    void recordingWanted(const corelane::record::Suggestion& suggestion);

private:
    void refresh();
    void addFinding(const Finding& finding, bool expanded);
    /// The transition with which it starts. May be null.
    const Transition* onsetOf(const Finding& finding) const;
    bool canCompare(const Finding& finding) const;
    /// A line for each of the first `usual`, and a link that lists the others.
    void addLinks(const QString& name, const std::vector<const Finding*>& findings,
                  const QString& lead, std::size_t usual);
    void addCheckSummary(const Verdict& verdict);
    void addChecked(const std::vector<AbsenceGroup>& groups);
    void addNotChecked(const std::vector<NotCheckedGroup>& gaps);
    void follow(const Finding& finding, const QString& link);

    ViewState& state_;
    /// Points into the diagnosis. Null for the first in the list.
    const Finding* expanded_ = nullptr;
    bool listsChecks_ = false;
    /// The names of the lists of links that show in full.
    QSet<QString> unfolded_;
};

} // namespace corelane::ui
