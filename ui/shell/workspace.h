#pragma once

#include "core/analysis/overview/overview.h"
#include "ui/flame/flame_panel.h"
#include "ui/shell/division.h"
#include "ui/timeline/lane_view.h"

#include <QSplitter>

class QTabWidget;

namespace corelane::ui {

class SearchPanel;

/// The panels of an open trace, side by side.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    explicit Workspace(ViewState& state, QWidget* parent = nullptr);

    LaneView& lanes() const { return *lanes_; }
    FlamePanel& stacks() const { return *flame_; }
    FlameView& flame() const { return flame_->view(); }

    SampleSet flameSamples() const;
    /// Moves the focus to what the search found.
    void finishSearch();

    /// The overview and the lanes.
    QWidget& timeline() const { return *main_->widget(0); }
    QTabWidget& tabs() const { return *details_; }

    /// Chooses the tab and divides the room to suit the open trace.
    void arrange();
    void setDivision(const Division& division);
    /// Also gives it the focus.
    void showTab(QWidget& panel);
    void showNotes();
    /// To the next (+1) or previous (-1) of the timeline, the tab, the findings and the inspector.
    void stepFocus(int direction);

Q_SIGNALS:
    void divided(const corelane::ui::Division& division);

private:
    void divide();
    void followDrags(QSplitter& splitter, std::optional<double>& share);
    /// Shows the tabs of what other tools recorded, and leaves a tab that has nothing.
    void chooseTabs();
    /// Also gives them room, unless the user has divided it.
    void wireReports();
    void showTabOf(Topic topic);
    void showStacks();
    void showMatchCount();
    void showMatches();

    ViewState& state_;
    LaneView* lanes_;
    FlamePanel* flame_;
    SearchPanel* found_;
    /// The tab to go back to when nothing is found any more.
    QWidget* beforeSearch_ = nullptr;
    QTabWidget* details_;
    int firstReportTab_ = 0;
    QSplitter* main_;
    QSplitter* side_;
    Division division_;
};

} // namespace corelane::ui
