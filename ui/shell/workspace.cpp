#include "ui/shell/workspace.h"

#include "ui/panels/findings_panel.h"
#include "ui/panels/inspector_panel.h"
#include "ui/tables/events_panel.h"
#include "ui/tables/report_panel.h"
#include "ui/theme/text.h"
#include "ui/timeline/lane_input.h"
#include "ui/timeline/overview_strip.h"

#include <QTabWidget>
#include <QVBoxLayout>

namespace corelane::ui {

Workspace::Workspace(ViewState& state, QWidget* parent)
    : QSplitter(Qt::Horizontal, parent),
      state_(state),
      lanes_(new LaneView(state)),
      flame_(new FlamePanel(state)),
      details_(new QTabWidget),
      main_(new QSplitter(Qt::Vertical)),
      side_(new QSplitter(Qt::Vertical)) {
    new LaneInput(*lanes_, state);
    auto* timeline = new QWidget;
    auto* layout = new QVBoxLayout(timeline);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new OverviewStrip(state, lanes_->timelineStyle()));
    layout->addWidget(lanes_, 1);

    details_->setObjectName("details");
    details_->addTab(flame_, tr("Flame graph"));
    for (const ReportKind& kind : reportKinds()) {
        details_->addTab(new ReportPanel(state, kind), toQt(kind.title));
    }
    details_->addTab(new EventsPanel(state), tr("Events"));

    main_->addWidget(timeline);
    main_->addWidget(details_);
    main_->setMinimumWidth(2 * kLabelWidth);
    side_->addWidget(new FindingsPanel(state));
    side_->addWidget(new InspectorPanel(state));
    side_->setMinimumWidth(260);
    addWidget(main_);
    addWidget(side_);
    setStretchFactor(0, 1);
    for (QSplitter* splitter : {static_cast<QSplitter*>(this), main_, side_}) {
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
    }
}

void Workspace::arrange() {
    constexpr int kSideWidth = 350;
    constexpr int kInspectorHeight = 250;
    constexpr int kOverviewAndSlack = 80;
    constexpr double kLeastDetailsShare = 0.3;

    if (const Trace& trace = state_.trace(); details_->currentWidget() == flame_ &&
                                             !hasSamplesIn(trace, SampleSet::OnCpu) &&
                                             !hasSamplesIn(trace, SampleSet::Waiting)) {
        // Rather than an empty flame graph.
        const QString title = trace.hasThreadStates() ? tr("States") : tr("Events");
        if (trace.hasThreadStates() || !trace.events.empty()) {
            details_->setCurrentWidget(details_->findChild<TablePanel*>(title));
        }
    }
    const int timeline = std::min(lanes_->rows().totalHeight() + kOverviewAndSlack,
                                  qRound(height() * (1 - kLeastDetailsShare)));
    const int side = std::min(kSideWidth, width() / 3);
    setSizes({width() - side, side});
    main_->setSizes({timeline, height() - timeline});
    const int inspector = std::min(kInspectorHeight, height() / 3);
    side_->setSizes({height() - inspector, inspector});
}

} // namespace corelane::ui
