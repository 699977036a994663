#include "ui/panels/selection_bar.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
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

SelectionBar::SelectionBar(ViewState& state)
    : state_(state),
      coreKind_(new QComboBox),
      threadChip_(makeChip("threadChip")),
      rangeChip_(makeChip("rangeChip")) {
    coreKind_->setObjectName("coreKind");
    coreKind_->setAccessibleName(tr("Core kind"));
    coreKind_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(coreKind_);
    layout->addWidget(rangeChip_);
    layout->addWidget(threadChip_);

    connect(&state, &ViewState::opened, this, &SelectionBar::listCoreKinds);
    connect(&state, &ViewState::selectionChanged, this, &SelectionBar::refresh);
    connect(coreKind_, &QComboBox::currentIndexChanged, this, [this](int index) {
        const CoreKind kind(coreKind_->itemData(index).toString().toStdString());
        state_.selectCoreKind(kind.known() ? std::optional(kind) : std::nullopt);
    });
    connect(threadChip_, &QPushButton::clicked, this, [this] { state_.selectThread({}); });
    connect(rangeChip_, &QPushButton::clicked, this, [this] { state_.selectRange({}); });
}

void SelectionBar::listCoreKinds() {
    const QSignalBlocker quiet(coreKind_);
    coreKind_->clear();
    coreKind_->addItem(tr("All cores"), QString(""));
    for (const CoreGroup& group : coreGroups(state_.trace())) {
        if (group.kind.known()) {
            coreKind_->addItem(toQt(group.kind.title()), toQt(group.kind.label()));
        }
    }
    coreKind_->setVisible(coreKind_->count() > 2);
    refresh();
}

void SelectionBar::refresh() {
    const Selection& selection = state_.selection();
    const QSignalBlocker quiet(coreKind_);
    coreKind_->setCurrentIndex(
        selection.coreKind ? coreKind_->findData(toQt(selection.coreKind->label())) : 0);
    setChip(threadChip_, describeThreads(state_.trace(), selection));
    setChip(rangeChip_, selection.hasRange() ? formatRange(selection.range) : "");
}

} // namespace corelane::ui
