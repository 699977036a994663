#include "ui/shell/detail_tabs.h"

#include "core/analysis/stacks/stack_weights.h"
#include "core/base/text.h"
#include "ui/panels/import_panel.h"
#include "ui/tables/browser_panel.h"
#include "ui/tables/events_panel.h"
#include "ui/tables/marks_panel.h"
#include "ui/tables/report_panel.h"
#include "ui/tables/search_panel.h"
#include "ui/tables/sql_panel.h"
#include "ui/tables/transitions_panel.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMenu>
#include <QTabBar>

namespace corelane::ui {

DetailTabs::DetailTabs(ViewState& state)
    : state_(state), flame_(new FlamePanel(state)), found_(new SearchPanel(state)) {
    const auto always = [] {
        return true;
    };
    setObjectName("details");
    add(flame_, tr("Stacks"), [this] { return hasStacksToShow(state_.trace()); });
    add(found_, tr("Found"), [this] { return found_->matchCount() > 0; });
    auto* transitions = new TransitionsPanel(state, flame_->stackState());
    add(transitions, tr("Transitions"),
        [this] { return !state_.stateHistory().transitions.empty(); });
    for (const ReportKind& kind : reportKinds()) {
        add(new ReportPanel(state, kind), toQt(kind.title),
            [this, &kind] { return kind.appliesTo(state_.trace()); });
    }
    add(new EventsPanel(state), tr("Events"), [this] { return !state_.trace().events.empty(); });
    add(new MarksPanel(state), tr("Marks"), [this] { return !state_.marks().all().empty(); });
    add(new BrowserPanel(state), tr("Tables"), always);
    add(new SqlPanel(state), tr("SQL"), always);
    add(new ImportPanel(state), tr("Import"), always);
    tabBar()->setAccessibleName(tr("Details"));
    setUsesScrollButtons(true);
    setElideMode(Qt::ElideNone);
    addMoreButton();
    wireReports();

    const auto showFilled = [this] {
        for (int tab = 0; tab < count(); ++tab) {
            setTabVisible(tab, isTabVisible(tab) || hasRows_[static_cast<std::size_t>(tab)]());
        }
    };
    connect(&state, &ViewState::diagnosed, this, showFilled);
    connect(&state.marks(), &MarkList::changed, this, showFilled);
    connect(this, &QTabWidget::currentChanged, this, [this](int tab) { setTabVisible(tab, true); });
    connect(flame_, &FlamePanel::wanted, this, [this] { present(flame_); });
    connect(found_, &SearchPanel::searched, this, &DetailTabs::showMatchCount);
    connect(&state, &ViewState::transitionChanged, this, [this, transitions] {
        if (state_.transition()) {
            present(transitions);
        }
    });
}

void DetailTabs::add(QWidget* panel, const QString& title, Condition hasRows) {
    addTab(panel, title);
    hasRows_.push_back(std::move(hasRows));
}

/// An empty tab says what to record for it, so it stays within reach.
void DetailTabs::addMoreButton() {
    auto* menu = new QMenu(this);
    auto* button = new QPushButton(tr("More"));
    button->setObjectName("moreTabs");
    button->setAccessibleName(tr("Tabs with nothing in them"));
    button->setToolTip(button->accessibleName());
    button->setMenu(menu);
    setRole(button, "more");
    setCornerWidget(button);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (int tab = 0; tab < count(); ++tab) {
            if (!isTabVisible(tab) && widget(tab) != found_) {
                menu->addAction(tabText(tab), this, [this, tab] { setCurrentIndex(tab); });
            }
        }
    });
}

QWidget* DetailTabs::tabTitled(const QString& title) const {
    for (int tab = 0; tab < count(); ++tab) {
        if (tabText(tab) == title) {
            return widget(tab);
        }
    }
    return nullptr;
}

void DetailTabs::hideEmptyTabs() {
    for (int tab = 0; tab < count(); ++tab) {
        setTabVisible(tab, tab == currentIndex() || hasRows_[static_cast<std::size_t>(tab)]());
    }
}

void DetailTabs::present(QWidget* panel) {
    setCurrentWidget(panel);
    Q_EMIT wanted();
}

void DetailTabs::wireReports() {
    auto* explanation = findChild<ReportPanel*>(tr("Explain"));
    connect(&state_, &ViewState::explanationWanted, this,
            [this, explanation] { present(explanation); });
    explanation
        ->addRowButton(tr("Flame Graph"),
                       [this](const Table::Row&) {
                           flame_->stackState().set(&StackSettings::samples,
                                                    SampleSet(SampleSet::CriticalPath));
                           present(flame_);
                       })
        ->setObjectName("pathFlameGraph");

    auto* intervals = findChild<ReportPanel*>(tr("Intervals"));
    intervals
        ->addRowButton(tr("Show the Slowest"),
                       [intervals](const Table::Row& row) { intervals->goTo(row.place, true); })
        ->setObjectName("showSlowest");
    intervals
        ->addRowButton(tr("Compare Slow with Usual"),
                       [this](const Table::Row& row) {
                           flame_->stackState().compareSlowWithUsual(formatCell(row.cells.front()));
                       })
        ->setObjectName("compareSlow");
}

void DetailTabs::showTabOf(Topic topic) {
    const std::map<Topic, QString> titles{
        {Topic::Launch, tr("Launch")},
        {Topic::Frames, tr("Frames")},
        {Topic::Cores, tr("Residency")},
        {Topic::Waits, state_.trace().hasThreadStates() ? tr("States") : tr("Calls")},
        {Topic::Intervals, tr("Intervals")},
        {Topic::Memory, tr("Memory")},
        {Topic::Energy, tr("Power")}};
    const auto title = titles.find(topic);
    QWidget* tab = title == titles.end() ? nullptr : findChild<ReportPanel*>(title->second);
    if (tab == nullptr || !isTabVisible(indexOf(tab))) {
        tab = topic <= Topic::HotPath ? static_cast<QWidget*>(flame_) : findChild<BrowserPanel*>();
    }
    setCurrentWidget(tab);
}

void DetailTabs::showMatchCount() {
    const int tab = indexOf(found_);
    const std::size_t count = found_->matchCount();
    setTabText(tab, tr("Found (%1)").arg(toQt(formatCount(count))));
    if (count == 0 && currentIndex() == tab && beforeSearch_ != nullptr) {
        setCurrentWidget(beforeSearch_);
    }
    setTabVisible(tab, count > 0);
    // A flame graph shows its own matches, and stays in view.
    const std::shared_ptr<const StackProfile>& profile = flame_->stackState().profile();
    const bool showsStacks = currentWidget() == flame_ && profile && profile->whyEmpty.empty();
    if (count > 0 && !showsStacks) {
        showMatches();
    }
}

void DetailTabs::showMatches() {
    if (currentWidget() != found_) {
        beforeSearch_ = currentWidget();
        setCurrentWidget(found_);
    }
}

bool DetailTabs::focusMatches() {
    const std::shared_ptr<const StackProfile>& profile = flame_->stackState().profile();
    const bool showsMatches = currentWidget() == flame_ && profile && profile->found.share > 0;
    if (found_->matchCount() > 0 && !showsMatches) {
        showMatches();
        found_->setFocus();
        return true;
    }
    return false;
}

} // namespace corelane::ui
