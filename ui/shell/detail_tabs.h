#pragma once

#include "core/analysis/overview/overview.h"
#include "ui/flame/flame_panel.h"

#include <QTabWidget>

namespace corelane::ui {

class SearchPanel;

/// The stacks and the tables. A tab that would be empty is hidden until it is asked for.
class DetailTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit DetailTabs(ViewState& state);

    FlamePanel& stacks() const { return *flame_; }
    /// Null when no tab has that title.
    QWidget* tabTitled(const QString& title) const;
    /// Hides the tabs that the open recording leaves empty, other than the current one.
    void hideEmptyTabs();
    /// The tab with the figures behind a statement of the overview.
    void showTabOf(Topic topic);
    /// Shows the search's matches and gives them the focus, unless the flame graph has them. False
    /// if it does not.
    bool focusMatches();

Q_SIGNALS:
    /// Something that needs room, or at least to be seen, was put in the current tab.
    void wanted();

private:
    using Condition = std::function<bool()>;

    void add(QWidget* panel, const QString& title, Condition hasRows);
    void addMoreButton();
    void wireReports();
    void present(QWidget* panel);
    void showMatchCount();
    void showMatches();

    ViewState& state_;
    FlamePanel* flame_;
    SearchPanel* found_;
    /// For each tab.
    std::vector<Condition> hasRows_;
    /// The tab to go back to when nothing is found any more.
    QWidget* beforeSearch_ = nullptr;
};

} // namespace corelane::ui
