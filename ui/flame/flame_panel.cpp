#include "ui/flame/flame_panel.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace corelane::ui {

FlamePanel::FlamePanel(ViewState& state, QWidget* parent)
    : QWidget(parent),
      state_(state),
      view_(new FlameView),
      sampleSet_(new QComboBox),
      caption_(makeLabel({}, "muted")),
      jobs_(this) {
    setRole(this, "canvas");
    // In the order of SampleSet.
    sampleSet_->addItems({tr("On CPU"), tr("Off CPU"), tr("Wall clock")});
    sampleSet_->setObjectName("sampleSet");
    sampleSet_->setAccessibleName(tr("Samples"));
    caption_->setObjectName("flameCaption");
    caption_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(12, 6, 12, 6);
    controls->setSpacing(8);
    controls->addWidget(sampleSet_);
    controls->addWidget(caption_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(view_, 1);

    connect(&state, &ViewState::opened, this, &FlamePanel::reset);
    connect(&state, &ViewState::selectionChanged, this, &FlamePanel::refresh);
    connect(&state, &ViewState::searchChanged, this, &FlamePanel::refresh);
    connect(sampleSet_, &QComboBox::currentIndexChanged, this, &FlamePanel::refresh);
}

SampleSet FlamePanel::samples() const {
    return static_cast<SampleSet>(sampleSet_->currentIndex());
}

void FlamePanel::reset() {
    const Trace& trace = state_.trace();
    const bool onlyWaits =
        !hasSamplesIn(trace, SampleSet::OnCpu) && hasSamplesIn(trace, SampleSet::Waiting);
    const QSignalBlocker quiet(sampleSet_);
    sampleSet_->setCurrentIndex(
        static_cast<int>(onlyWaits ? SampleSet::Waiting : SampleSet::OnCpu));
    view_->setData(nullptr);
    refresh();
}

void FlamePanel::refresh() {
    if (state_.document() == nullptr) {
        return;
    }
    const auto set = static_cast<SampleSet>(sampleSet_->currentIndex());
    jobs_.start(
        [trace = state_.document()->trace, selection = state_.selection(), set,
         text = state_.search().toStdString()](Progress&) {
            CallTree tree = callTree(*trace, selection, set);
            SearchResult found = search(tree, text);
            std::string whyEmpty = tree.size() > 1 ? "" : explainNoSamples(*trace, set);
            return std::make_shared<const FlameData>(
                FlameData{trace, std::move(tree), std::move(found), std::move(whyEmpty)});
        },
        [this](const std::shared_ptr<const FlameData>& result) {
            view_->setData(result);
            showCaption();
        });
}

void FlamePanel::showCaption() {
    const FlameData& flame = *view_->flameData();
    const SampleTotals total = flame.tree[CallTree::kRoot].total;
    std::vector<std::string> parts;
    if (total.count > 0 && !state_.search().isEmpty()) {
        parts.push_back(flame.found.share > 0 ? formatPercent(flame.found.share) + " matched"
                                              : "No function matches");
    }
    // Waits differ in length, so their number says little; and events are a count already.
    const WeightUnit unit = flame.tree.unit();
    const bool countsSamples = sampleSet_->currentIndex() == 0 && unit != WeightUnit::Events;
    if (total.count > 0 && (countsSamples || unit == WeightUnit::Samples)) {
        parts.push_back(countOf(total.count, "sample"));
    }
    if (total.count > 0 && flame.tree.unit() != WeightUnit::Samples) {
        parts.push_back(formatWeight(total.weight, flame.tree.unit()));
    }
    caption_->setText(toQt(join(parts, " · ")));
}

} // namespace corelane::ui
