#include "ui/shell/workspace.h"

#include "core/analysis/threads/thread_spans.h"
#include "core/base/text.h"
#include "ui/panels/findings_panel.h"
#include "ui/panels/inspector_panel.h"
#include "ui/panels/notes_panel.h"
#include "ui/panels/overview_section.h"
#include "ui/panels/selection_bar.h"
#include "ui/tables/browser_panel.h"
#include "ui/tables/events_panel.h"
#include "ui/tables/report_panel.h"
#include "ui/tables/search_panel.h"
#include "ui/tables/sql_panel.h"
#include "ui/theme/text.h"
#include "ui/timeline/input/lane_input.h"
#include "ui/timeline/overview_strip.h"

#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace corelane::ui {
namespace {

QWidget* stacked(QWidget* strip, QWidget* body) {
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(strip);
    layout->addWidget(body, 1);
    return both;
}

/// The main view of a panel, or failing that its first control.
void focusInside(QWidget& panel) {
    QList<QWidget*> candidates = panel.findChildren<QWidget*>();
    candidates.prepend(&panel);
    candidates.removeIf([](const QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() ||
               (widget->focusPolicy() & Qt::TabFocus) == 0;
    });
    const auto areaOf = [](const QWidget* widget) {
        return widget->width() * widget->height();
    };
    if (!candidates.isEmpty()) {
        std::ranges::max(candidates, {}, areaOf)->setFocus(Qt::TabFocusReason);
    }
}

/// The first of the splitter's two parts gets its share, or else the usual size.
void divideAt(QSplitter& splitter, int length, std::optional<double> share, int usual) {
    const int first = share ? qRound(length * *share) : usual;
    splitter.setSizes({first, length - first});
}

} // namespace

Workspace::Workspace(ViewState& state, QWidget* parent)
    : QSplitter(Qt::Horizontal, parent),
      state_(state),
      lanes_(new LaneView(state)),
      flame_(new FlamePanel(state)),
      found_(new SearchPanel(state)),
      details_(new QTabWidget),
      main_(new QSplitter(Qt::Vertical)),
      side_(new QSplitter(Qt::Vertical)) {
    new LaneInput(*lanes_, state);
    QWidget* timeline = stacked(new OverviewStrip(state, lanes_->timelineStyle()), lanes_);

    details_->setObjectName("details");
    details_->addTab(flame_, tr("Stacks"));
    connect(flame_, &FlamePanel::wanted, this, &Workspace::showStacks);
    details_->setTabVisible(details_->addTab(found_, tr("Found")), false);
    connect(found_, &SearchPanel::searched, this, &Workspace::showMatchCount);
    firstReportTab_ = details_->count();
    for (const ReportKind& kind : reportKinds()) {
        details_->setTabVisible(details_->addTab(new ReportPanel(state, kind), toQt(kind.title)),
                                kind.appliesTo == nullptr);
    }
    wireReports();
    details_->addTab(new EventsPanel(state), tr("Events"));
    details_->addTab(new BrowserPanel(state), tr("Tables"));
    details_->addTab(new SqlPanel(state), tr("SQL"));
    details_->addTab(new NotesPanel(state), tr("Notes"));
    details_->tabBar()->setAccessibleName(tr("Details"));
    details_->setUsesScrollButtons(true);
    details_->setElideMode(Qt::ElideNone);

    main_->addWidget(timeline);
    main_->addWidget(stacked(new SelectionBar(state), details_));
    main_->setMinimumWidth(2 * kLabelWidth);
    side_->addWidget(new FindingsPanel(state));
    side_->addWidget(new InspectorPanel(state));
    connect(side_->findChild<OverviewSection*>(), &OverviewSection::followed, this,
            &Workspace::showTabOf);
    side_->setMinimumWidth(260);
    addWidget(main_);
    addWidget(side_);
    setStretchFactor(0, 1);
    for (QSplitter* splitter : {static_cast<QSplitter*>(this), main_, side_}) {
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
    }
    followDrags(*this, division_.timelineWidth);
    followDrags(*main_, division_.timelineHeight);
    followDrags(*side_, division_.findingsHeight);
}

void Workspace::wireReports() {
    auto* explanation = details_->findChild<ReportPanel*>(tr("Explain"));
    connect(&state_, &ViewState::explanationWanted, this, [this, explanation] {
        details_->setTabVisible(details_->indexOf(explanation), true);
        details_->setCurrentWidget(explanation);
    });
    explanation
        ->addRowButton(tr("Flame Graph"),
                       [this](const Table::Row&) {
                           flame_->stackState().set(&StackSettings::samples,
                                                    SampleSet(SampleSet::CriticalPath));
                           showStacks();
                       })
        ->setObjectName("pathFlameGraph");

    auto* intervals = details_->findChild<ReportPanel*>(tr("Intervals"));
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

void Workspace::showTabOf(Topic topic) {
    const std::map<Topic, QString> titles{
        {Topic::Launch, tr("Launch")},
        {Topic::Frames, tr("Frames")},
        {Topic::Cores, tr("Residency")},
        {Topic::Waits, state_.trace().hasThreadStates() ? tr("States") : tr("Calls")},
        {Topic::Intervals, tr("Intervals")},
        {Topic::Memory, tr("Memory")},
        {Topic::Energy, tr("Power")}};
    const auto title = titles.find(topic);
    QWidget* tab =
        title == titles.end() ? nullptr : details_->findChild<ReportPanel*>(title->second);
    if (tab == nullptr || !details_->isTabVisible(details_->indexOf(tab))) {
        tab = topic <= Topic::HotPath ? static_cast<QWidget*>(flame_)
                                      : details_->findChild<BrowserPanel*>();
    }
    details_->setCurrentWidget(tab);
}

void Workspace::followDrags(QSplitter& splitter, std::optional<double>& share) {
    connect(&splitter, &QSplitter::splitterMoved, this, [this, &splitter, &share] {
        const QList<int> sizes = splitter.sizes();
        share = static_cast<double>(sizes.front()) / (sizes.front() + sizes.back());
        Q_EMIT divided(division_);
    });
}

void Workspace::setDivision(const Division& division) {
    division_ = division;
    if (state_.isOpen()) {
        divide();
        Q_EMIT divided(division_);
    }
}

void Workspace::showTab(QWidget& panel) {
    details_->setCurrentWidget(&panel);
    focusInside(panel);
}

void Workspace::showNotes() {
    showTab(*details_->findChild<NotesPanel*>());
}

void Workspace::stepFocus(int direction) {
    const QList<QWidget*> panels{&timeline(), details_->currentWidget(), side_->widget(0),
                                 side_->widget(1)};
    const auto current = std::ranges::find_if(panels, [this](const QWidget* panel) {
        return panel->isAncestorOf(window()->focusWidget());
    });
    const qsizetype next =
        current == panels.end() ? 0 : current - panels.begin() + direction + panels.size();
    focusInside(*panels[next % panels.size()]);
}

SampleSet Workspace::flameSamples() const {
    return flame_->samples();
}

void Workspace::showMatchCount() {
    const int tab = details_->indexOf(found_);
    const std::size_t count = found_->matchCount();
    details_->setTabText(tab, tr("Found (%1)").arg(toQt(formatCount(count))));
    if (count == 0 && details_->currentIndex() == tab && beforeSearch_ != nullptr) {
        details_->setCurrentWidget(beforeSearch_);
    }
    details_->setTabVisible(tab, count > 0);
    // A flame graph shows its own matches, and stays in view.
    const std::shared_ptr<const StackProfile>& profile = flame_->stackState().profile();
    const bool showsStacks =
        details_->currentWidget() == flame_ && profile && profile->whyEmpty.empty();
    if (count > 0 && !showsStacks) {
        showMatches();
    }
}

void Workspace::showMatches() {
    if (details_->currentWidget() != found_) {
        beforeSearch_ = details_->currentWidget();
        details_->setCurrentWidget(found_);
    }
}

void Workspace::finishSearch() {
    const std::shared_ptr<const StackProfile>& profile = flame_->stackState().profile();
    const bool showsMatches =
        details_->currentWidget() == flame_ && profile && profile->found.share > 0;
    if (found_->matchCount() > 0 && !showsMatches) {
        showMatches();
        found_->setFocus();
    } else {
        lanes_->setFocus();
    }
}

void Workspace::showStacks() {
    constexpr int kComfortableHeight = 380;
    details_->setCurrentWidget(flame_);
    const int wanted = std::min(kComfortableHeight, height() / 2);
    if (!division_.timelineHeight && main_->sizes().back() < wanted) {
        main_->setSizes({height() - wanted, wanted});
    }
}

void Workspace::chooseTabs() {
    const Trace& trace = state_.trace();
    int tab = firstReportTab_;
    QWidget* toolPanel = nullptr;
    for (const ReportKind& kind : reportKinds()) {
        const bool isOfTool = kind.appliesTo != nullptr;
        const bool applies = !isOfTool || kind.appliesTo(trace);
        if (!applies && tab == details_->currentIndex()) {
            details_->setCurrentWidget(flame_);
        }
        toolPanel = isOfTool && applies && toolPanel == nullptr ? details_->widget(tab) : toolPanel;
        details_->setTabVisible(tab++, applies);
    }
    if (trace.isFromOtherTools) {
        details_->setCurrentWidget(flame_); // Most of the tables would be empty.
    }
    if (details_->currentWidget() != flame_ || hasSamplesIn(trace, SampleSet::OnCpu) ||
        hasSamplesIn(trace, SampleSet::Waiting)) {
        return;
    }
    // Rather than an empty flame graph.
    if (!trace.hasThreadStates() && hasTableToBrowse(trace)) {
        details_->setCurrentWidget(details_->findChild<BrowserPanel*>());
    } else if (trace.hasThreadStates() || !trace.events.empty()) {
        details_->setCurrentWidget(details_->findChild<TablePanel*>(
            trace.hasThreadStates() ? tr("States") : tr("Events")));
    } else if (toolPanel != nullptr) {
        details_->setCurrentWidget(toolPanel);
    } else if (hasTrack(trace, SpanKind::Call)) {
        details_->setCurrentWidget(details_->findChild<TablePanel*>(tr("Calls")));
    }
}

void Workspace::arrange() {
    chooseTabs();
    divide();
}

void Workspace::divide() {
    constexpr int kSideWidth = 350;
    constexpr int kInspectorHeight = 250;
    constexpr int kOverviewAndSlack = 80;
    constexpr double kMinDetailsShare = 0.38;

    const int timeline = std::min(lanes_->rows().totalHeight() + kOverviewAndSlack,
                                  qRound(height() * (1 - kMinDetailsShare)));
    divideAt(*this, width(), division_.timelineWidth, width() - std::min(kSideWidth, width() / 3));
    divideAt(*main_, height(), division_.timelineHeight, timeline);
    divideAt(*side_, height(), division_.findingsHeight,
             height() - std::min(kInspectorHeight, height() / 3));
}

} // namespace corelane::ui
