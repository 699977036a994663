#include "ui/panels/selection_bar.h"

#include "ui/theme/chips.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace corelane::ui {
namespace {

QPushButton* makeArrow(const QString& arrow, const char* name, const QString& purpose) {
    auto* button = new QPushButton(arrow);
    button->setObjectName(name);
    button->setAccessibleName(purpose);
    button->setToolTip(purpose);
    button->setFocusPolicy(Qt::TabFocus);
    setRole(button, "arrow");
    return button;
}

} // namespace

SelectionBar::SelectionBar(ViewState& state)
    : state_(state),
      back_(makeArrow("←", "back", tr("Back to the selection before"))),
      forward_(makeArrow("→", "forward", tr("Forward to the selection after"))),
      coreKind_(new QComboBox),
      chipRow_(new QWidget),
      hint_(makeLabel({}, "muted")) {
    setRole(this, "selectionBar");
    coreKind_->setObjectName("coreKind");
    coreKind_->setAccessibleName(tr("Core kind"));
    coreKind_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    // Chips come and go, and must not push the splitters about.
    chipRow_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* chips = new QHBoxLayout(chipRow_);
    chips->setContentsMargins({});
    chips->setSpacing(kChipSpacing);

    addChip(
        "processChip",
        [this](const Selection& s) {
            return s.process ? state_.trace().catalog.labelOf(s.process) : "";
        },
        [this] {
            Selection selection = state_.selection();
            selection.process = {};
            state_.select(selection);
        });
    addChip(
        "threadChip", [this](const Selection& s) { return describeThreads(state_.trace(), s); },
        [this] { state_.selectThreads({}); });
    addChip(
        "rangeChip", [](const Selection& s) { return s.hasRange() ? formatRange(s.range) : ""; },
        [this] { state_.selectRange({}); });
    addChip("coreChip", describeCoreSet, [this] { state_.selectCores({}); });
    addChip(
        "coreKindChip", [](const Selection& s) { return s.coreKind ? s.coreKind->title() : ""; },
        [this] { state_.selectCoreKind(std::nullopt); });
    chips->addWidget(hint_);
    chips->addStretch(1);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 12, 2);
    layout->setSpacing(kChipSpacing);
    layout->addWidget(back_);
    layout->addWidget(forward_);
    layout->addWidget(chipRow_, 1);
    layout->addWidget(coreKind_);

    connect(&state, &ViewState::opened, this, &SelectionBar::listCoreKinds);
    connect(&state, &ViewState::selectionChanged, this, &SelectionBar::refresh);
    connect(back_, &QPushButton::clicked, &state, &ViewState::goBack);
    connect(forward_, &QPushButton::clicked, &state, &ViewState::goForward);
    connect(coreKind_, &QComboBox::currentIndexChanged, this, [this](int index) {
        const CoreKind kind(coreKind_->itemData(index).toString().toStdString());
        state_.selectCoreKind(kind.known() ? std::optional(kind) : std::nullopt);
    });
}

void SelectionBar::addChip(const char* name, std::function<std::string(const Selection&)> describe,
                           const std::function<void()>& remove) {
    QPushButton* button = makeChip(name);
    chipRow_->layout()->addWidget(button);
    connect(button, &QPushButton::clicked, this, remove);
    chips_.push_back({button, std::move(describe)});
}

void SelectionBar::resizeEvent(QResizeEvent*) {
    if (state_.isOpen()) {
        showChips();
    }
}

void SelectionBar::listCoreKinds() {
    const QSignalBlocker quiet(coreKind_);
    coreKind_->clear();
    coreKind_->addItem(tr("All kinds of core"), QString(""));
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
    back_->setEnabled(state_.canGoBack());
    forward_->setEnabled(state_.canGoForward());
    showChips();
}

void SelectionBar::showChips() {
    std::vector<ChipLabel> labels;
    labels.reserve(chips_.size());
    for (const Chip& chip : chips_) {
        const QString text = toQt(chip.describe(state_.selection()));
        labels.push_back({chip.button, text, tr("Remove %1 from the selection").arg(text)});
    }
    labelChips(labels, chipRow_->width());
    const bool hasTimeline = state_.isOpen() && state_.trace().duration;
    hint_->setText(hasTimeline
                       ? tr("Everything is selected. Drag or click in the timeline to narrow it.")
                       : tr("Everything is selected."));
    hint_->setVisible(state_.selection() == Selection());
}

} // namespace corelane::ui
