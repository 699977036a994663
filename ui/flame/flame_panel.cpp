#include "ui/flame/flame_panel.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace corelane::ui {
namespace {

/// Shows one part of the selection, and removes it when clicked.
QPushButton* makeChip(const char* name) {
    auto* chip = new QPushButton;
    chip->setObjectName(name);
    chip->setToolTip(QObject::tr("Remove from the selection"));
    chip->setFocusPolicy(Qt::TabFocus);
    setRole(chip, "chip");
    return chip;
}

void setChip(QPushButton* chip, const std::string& text) {
    constexpr int kWidest = 220;
    QString shown = chip->fontMetrics().elidedText(toQt(text), Qt::ElideMiddle, kWidest);
    chip->setText(shown.replace('&', "&&") + "  ×");
    chip->setVisible(!text.empty());
}

} // namespace

FlamePanel::FlamePanel(ViewState& state, QWidget* parent)
    : QWidget(parent),
      state_(state),
      view_(new FlameView),
      sampleSet_(new QComboBox),
      coreKind_(new QComboBox),
      threadChip_(makeChip("threadChip")),
      rangeChip_(makeChip("rangeChip")),
      caption_(makeLabel({}, "muted")),
      jobs_(this) {
    setRole(this, "canvas");
    sampleSet_->addItems({tr("On CPU"), tr("Waiting")});
    sampleSet_->setAccessibleName(tr("Samples"));
    coreKind_->setObjectName("coreKind");
    coreKind_->setAccessibleName(tr("Core kind"));
    coreKind_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    caption_->setObjectName("flameCaption");
    caption_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(12, 8, 12, 8);
    controls->setSpacing(8);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{makeLabel(tr("Flame graph"), "heading"), sampleSet_,
                                         coreKind_, rangeChip_, threadChip_}) {
        controls->addWidget(widget);
    }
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
    connect(coreKind_, &QComboBox::currentIndexChanged, this, [this](int index) {
        const CoreKind kind(coreKind_->itemData(index).toString().toStdString());
        state_.selectCoreKind(kind.known() ? std::optional(kind) : std::nullopt);
    });
    connect(threadChip_, &QPushButton::clicked, this, [this] { state_.selectThread({}); });
    connect(rangeChip_, &QPushButton::clicked, this, [this] { state_.selectRange({}); });
}

void FlamePanel::reset() {
    const QSignalBlocker quietKinds(coreKind_);
    const QSignalBlocker quietSets(sampleSet_);
    coreKind_->clear();
    coreKind_->addItem(tr("All cores"));
    for (const CoreGroup& group : coreGroups(state_.trace())) {
        if (group.kind.known()) {
            coreKind_->addItem(toQt(group.kind.title()), toQt(group.kind.label()));
        }
    }
    const bool hasSamples = !state_.trace().samples.empty();
    coreKind_->setVisible(hasSamples && coreKind_->count() > 2);
    sampleSet_->setCurrentIndex(0);
    sampleSet_->setVisible(state_.document()->summary.waitingSamples.count > 0);
    view_->setData(nullptr);
    refresh();
}

void FlamePanel::refresh() {
    if (state_.document() == nullptr) {
        return;
    }
    showChips();
    const SampleSet set = sampleSet_->currentIndex() == 0 ? SampleSet::OnCpu : SampleSet::Waiting;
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

void FlamePanel::showChips() {
    const Selection& selection = state_.selection();
    setChip(threadChip_, selection.thread ? state_.trace().catalog.nameOf(selection.thread) : "");
    setChip(rangeChip_, selection.hasRange() ? formatRange(selection.range) : "");
}

void FlamePanel::showCaption() {
    const FlameData& flame = *view_->flameData();
    const SampleTotals total = flame.tree[CallTree::kRoot].total;
    std::vector<std::string> parts;
    if (total.count > 0 && !state_.search().isEmpty()) {
        parts.push_back(flame.found.share > 0 ? formatPercent(flame.found.share) + " matched"
                                              : "No function matches");
    }
    if (total.count > 0) {
        parts.push_back(countOf(total.count, "sample"));
    }
    if (total.count > 0 && flame.trace->weightUnit != WeightUnit::Samples) {
        parts.push_back(formatWeight(total.weight, flame.trace->weightUnit));
    }
    caption_->setText(toQt(join(parts, " · ")));
}

} // namespace corelane::ui
