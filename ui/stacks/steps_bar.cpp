#include "ui/stacks/steps_bar.h"

#include "ui/theme/chips.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QPushButton>

#include <algorithm>

namespace corelane::ui {
namespace {

constexpr int kStepsMargin = 12;

} // namespace

StepsBar::StepsBar(StackState& stacks) : stacks_(stacks) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(kStepsMargin, 0, kStepsMargin, 4);
    layout->setSpacing(kChipSpacing);
    layout->addStretch(1);
    hide();
    connect(&stacks, &StackState::changed, this, &StepsBar::refresh);
    connect(&stacks, &StackState::profileChanged, this, &StepsBar::refresh);
}

std::vector<StepsBar::Step> StepsBar::steps() const {
    std::vector<Step> steps;
    const auto stop = [this] {
        stacks_.stopComparing();
    };
    const std::shared_ptr<const StackProfile>& profile = stacks_.profile();
    if (!stacks_.loading().isEmpty()) {
        steps.push_back({tr("Reading %1…").arg(stacks_.loading()), tr("Stop comparing"), stop});
    } else if (stacks_.isComparing() && profile && profile->comparison) {
        const Comparison& comparison = *profile->comparison;
        steps.push_back(
            {tr("Before: %1").arg(toQt(comparison.describeBefore())), tr("Stop comparing"), stop});
        steps.push_back(
            {tr("After: %1").arg(toQt(comparison.describeAfter())), tr("Stop comparing"), stop});
    } else if (stacks_.hasBaseline() && !stacks_.isComparing()) {
        steps.push_back({tr("This view shows no comparison"), tr("Stop comparing"), stop});
    }
    for (const Transform& transform : stacks_.transforms()) {
        steps.push_back({toQt(transform.describe()), tr("Remove this step"), [this, transform] {
                             stacks_.removeTransform(transform);
                         }});
    }
    return steps;
}

void StepsBar::refresh() {
    steps_ = steps();
    while (chips_.size() < steps_.size()) {
        QPushButton* chip = makeChip("stackStep");
        connect(chip, &QPushButton::clicked, this, [this, index = chips_.size()] {
            const std::function<void()> remove = steps_.at(index).remove;
            remove();
        });
        static_cast<QBoxLayout*>(layout())->insertWidget(static_cast<int>(chips_.size()), chip);
        chips_.push_back(chip);
    }

    std::vector<ChipLabel> labels;
    labels.reserve(chips_.size());
    for (std::size_t i = 0; i < chips_.size(); ++i) {
        const Step step = i < steps_.size() ? steps_[i] : Step();
        labels.push_back({chips_[i], step.text, step.text + ". " + step.purpose});
    }
    labelChips(labels, width() - 2 * kStepsMargin);
    setVisible(!steps_.empty());
}

void StepsBar::resizeEvent(QResizeEvent*) {
    refresh();
}

} // namespace corelane::ui
