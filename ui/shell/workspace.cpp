#include "ui/shell/workspace.h"

#include "ui/panels/findings_panel.h"
#include "ui/panels/inspector_panel.h"
#include "ui/timeline/lane_input.h"
#include "ui/timeline/overview_strip.h"

#include <QVBoxLayout>

namespace corelane::ui {

Workspace::Workspace(ViewState& state, QWidget* parent)
    : QSplitter(Qt::Horizontal, parent),
      state_(state),
      lanes_(new LaneView(state)),
      flame_(new FlamePanel(state)),
      main_(new QSplitter(Qt::Vertical)),
      side_(new QSplitter(Qt::Vertical)) {
    new LaneInput(*lanes_, state);
    auto* timeline = new QWidget;
    auto* layout = new QVBoxLayout(timeline);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new OverviewStrip(state));
    layout->addWidget(lanes_, 1);

    main_->addWidget(timeline);
    main_->addWidget(flame_);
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
    constexpr int kEmptyFlameHeight = 90;
    constexpr double kLeastFlameShare = 0.28;

    const int timeline = state_.trace().samples.empty()
                             ? height() - kEmptyFlameHeight
                             : std::min(lanes_->rows().totalHeight() + kOverviewAndSlack,
                                        qRound(height() * (1 - kLeastFlameShare)));
    const int side = std::min(kSideWidth, width() / 3);
    setSizes({width() - side, side});
    main_->setSizes({timeline, height() - timeline});
    const int inspector = std::min(kInspectorHeight, height() / 3);
    side_->setSizes({height() - inspector, inspector});
}

} // namespace corelane::ui
