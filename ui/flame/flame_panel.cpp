#include "ui/flame/flame_panel.h"

#include "ui/flame/flame_chart_view.h"
#include "ui/flame/frame_legend.h"
#include "ui/stacks/call_tree_page.h"
#include "ui/stacks/figure_view.h"
#include "ui/stacks/source_page.h"
#include "ui/stacks/steps_bar.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QRegularExpression>
#include <QStackedWidget>

namespace corelane::ui {
namespace {

constexpr int kPanelMargin = 12;

QStringList withoutMnemonics(QStringList items) {
    return items.replaceInStrings(QRegularExpression("&(.)"), "\\1");
}

bool isDrawn(StackView view) {
    return view <= StackView::FlameChart;
}

} // namespace

FlamePanel::FlamePanel(ViewState& state, QWidget* parent)
    : QWidget(parent),
      stacks_(state, this),
      view_(new FlameView(stacks_)),
      pages_(new QStackedWidget),
      controls_(new QHBoxLayout),
      caption_(makeLabel({}, "muted")),
      legend_(new FrameLegend(stacks_)),
      remark_(makeLabel({}, "muted")) {
    setRole(this, "canvas");
    addPages();
    controls_->setContentsMargins(kPanelMargin, 4, kPanelMargin, 4);
    controls_->setSpacing(6);
    addList("stackView", tr("View"), viewNames(), &StackSettings::view);
    addSampleSets();
    coloring_ = addList("frameColoring", tr("Colours"), coloringNames(), &StackSettings::coloring);
    scaling_ = addList("scaling", tr("Normalise"), scalingNames(), &StackSettings::scaling);
    caption_->setObjectName("flameCaption");
    caption_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    controls_->addWidget(caption_, 1);

    remark_->setObjectName("stacksRemark");
    remark_->setWordWrap(true);
    remark_->setMinimumWidth(1);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(kPanelMargin, 2, kPanelMargin, 2);
    footer->addWidget(legend_);
    footer->addWidget(remark_, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls_);
    layout->addWidget(new StepsBar(stacks_));
    layout->addWidget(pages_, 1);
    layout->addLayout(footer);

    connect(&stacks_, &StackState::changed, this, &FlamePanel::showSettings);
    connect(&stacks_, &StackState::profileChanged, this, &FlamePanel::showProfile);
    connect(&stacks_, &StackState::wanted, this, &FlamePanel::wanted);
    showSettings();
}

FlamePanel::~FlamePanel() {
    // The views refer to the state, which as a member would be destroyed before them.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QComboBox* FlamePanel::addEmptyList(const char* name, const QString& purpose) {
    auto* list = new QComboBox;
    list->setObjectName(name);
    list->setAccessibleName(purpose);
    list->setToolTip(purpose);
    controls_->addWidget(list);
    return list;
}

void FlamePanel::addSampleSets() {
    QComboBox* list = addEmptyList("sampleSet", tr("Samples"));
    list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    const auto follow = [this, list] {
        const std::vector<SampleSet>& sets = stacks_.sampleSets();
        list->setCurrentIndex(
            static_cast<int>(std::ranges::find(sets, stacks_.settings().samples) - sets.begin()));
    };
    const auto fill = [this, list, follow] {
        const QSignalBlocker quiet(list);
        list->clear();
        list->addItems(withoutMnemonics(stacks_.sampleSetNames()));
        follow();
    };
    fill();
    connect(&stacks_, &StackState::sampleSetsChanged, list, fill);
    connect(&stacks_, &StackState::changed, list, follow);
    connect(list, &QComboBox::currentIndexChanged, this, [this](int index) {
        stacks_.set(&StackSettings::samples,
                    stacks_.sampleSets().at(static_cast<std::size_t>(index)));
    });
}

template <class Value>
QComboBox* FlamePanel::addList(const char* name, const QString& purpose, const QStringList& items,
                               Value StackSettings::*member) {
    QComboBox* list = addEmptyList(name, purpose);
    list->addItems(withoutMnemonics(items));
    connect(list, &QComboBox::currentIndexChanged, this,
            [this, member](int index) { stacks_.set(member, static_cast<Value>(index)); });
    connect(&stacks_, &StackState::changed, list, [this, list, member] {
        list->setCurrentIndex(static_cast<int>(stacks_.settings().*member));
    });
    return list;
}

void FlamePanel::addPages() {
    auto* chart = new FlameChartView(stacks_);
    connect(chart, &FrameCanvas::hovered, view_, &FrameCanvas::hovered);
    connect(chart, &FlameChartView::remarkChanged, this, [this](const QString& remark) {
        chartRemark_ = remark;
        showFooter();
    });
    pageOfView_ = {view_,
                   view_,
                   chart,
                   new CallTreePage(stacks_),
                   new FunctionsPage(stacks_),
                   new CallersPage(stacks_),
                   new SourcePage(stacks_)};
    for (QWidget* page : pageOfView_) {
        if (pages_->indexOf(page) < 0) {
            pages_->addWidget(page);
        }
    }
    // The panel may be made low, however much the tables would like.
    pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    pages_->setMinimumHeight(2 * fontMetrics().height());
}

void FlamePanel::addMenuButton(QMenu* menu, const char* name) {
    auto* button = new QPushButton(menu->title().remove('&'));
    button->setObjectName(name);
    button->setMenu(menu);
    controls_->insertWidget(controls_->indexOf(caption_), button);
}

QWidget* FlamePanel::currentPage() const {
    return pageOfView_[indexOf(stacks_.settings().view)];
}

void FlamePanel::focusView() {
    currentPage()->setFocus();
}

void FlamePanel::showSettings() {
    if (QWidget* last = pages_->currentWidget(); last != currentPage()) {
        const bool hadFocus = last->isAncestorOf(QApplication::focusWidget());
        pages_->setCurrentWidget(currentPage());
        dynamic_cast<StackPage&>(*last).display(nullptr);
        if (hadFocus) {
            focusView();
        }
    }
    for (FigureView* list : findChildren<FigureView*>()) {
        list->setShortNames(stacks_.settings().hasShortNames);
    }
    coloring_->setVisible(isDrawn(stacks_.settings().view) && !stacks_.isComparing());
    scaling_->setVisible(stacks_.isComparing());
    showFooter();
}

void FlamePanel::showProfile() {
    const std::shared_ptr<const StackProfile>& profile = stacks_.profile();
    dynamic_cast<StackPage&>(*currentPage()).display(profile);
    const QString caption = profile ? toQt(profile->caption()) : QString();
    caption_->setText(caption);
    caption_->setToolTip(caption.isEmpty() ? QString() : toToolTip(caption));
    showFooter();
}

void FlamePanel::showFooter() {
    const StackView view = stacks_.settings().view;
    const std::shared_ptr<const StackProfile>& profile = stacks_.profile();
    const bool hasFigures = profile && profile->whyEmpty.empty();
    QString remark = view == StackView::FlameChart ? chartRemark_ : QString();
    if (hasFigures && profile->comparison) {
        const StackQuery& query = profile->query;
        const bool areSame = query.baseline && query.baseline->trace == query.subject.trace &&
                             query.baseline->selection == query.subject.selection;
        remark = areSame
                     ? tr("Now select another range, thread or kind of core to compare with it.")
                     : toQt(profile->comparison->method()) +
                           (isDrawn(view) ? tr(" Widths are both sides together.") : QString());
    }
    remark_->setText(remark);
    // In the chart it comes and goes with the zoom, and must not move the rest when it does.
    remark_->setVisible(!remark.isEmpty() || view == StackView::FlameChart);
    legend_->setVisible(isDrawn(view) && (hasFigures || view == StackView::FlameChart));
}

void FlamePanel::contextMenuEvent(QContextMenuEvent* event) {
    if (functionMenu_ != nullptr && pages_->geometry().contains(event->pos())) {
        functionMenu_->popup(event->globalPos());
    }
}

} // namespace corelane::ui
