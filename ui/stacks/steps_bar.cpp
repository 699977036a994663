#include "ui/stacks/steps_bar.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QPushButton>

#include <algorithm>

namespace corelane::ui {
namespace {

constexpr int kMargin = 12;
constexpr int kSpacing = 6;
/// The padding and the cross.
constexpr int kChipTrim = 40;

} // namespace

StepsBar::StepsBar(StackState& stacks) : stacks_(stacks) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(kMargin, 0, kMargin, 4);
    layout->setSpacing(kSpacing);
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
        auto* chip = new QPushButton;
        chip->setObjectName("stackStep");
        chip->setFocusPolicy(Qt::TabFocus);
        setRole(chip, "chip");
        connect(chip, &QPushButton::clicked, this, [this, index = chips_.size()] {
            const std::function<void()> remove = steps_.at(index).remove;
            remove();
        });
        static_cast<QBoxLayout*>(layout())->insertWidget(static_cast<int>(chips_.size()), chip);
        chips_.push_back(chip);
    }

    // The shortest texts take their room first, and leave what they do not need to the rest.
    std::vector<std::pair<int, std::size_t>> byWidth;
    byWidth.reserve(steps_.size());
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        byWidth.emplace_back(fontMetrics().horizontalAdvance(steps_[i].text) + 1, i);
    }
    std::ranges::sort(byWidth);
    int left = static_cast<int>(steps_.size());
    int room = width() - 2 * kMargin - left * (kChipTrim + kSpacing);
    for (const auto& [wanted, i] : byWidth) {
        const int given = std::min(wanted, room / left--);
        room -= given;
        const QString whole = steps_[i].text + ". " + steps_[i].purpose;
        chips_[i]->setText(
            toMenuText(fontMetrics().elidedText(steps_[i].text, Qt::ElideMiddle, given)) + "  ×");
        chips_[i]->setAccessibleName(whole);
        chips_[i]->setToolTip(toToolTip(whole));
    }
    for (std::size_t i = 0; i < chips_.size(); ++i) {
        chips_[i]->setVisible(i < steps_.size());
    }
    setVisible(!steps_.empty());
}

void StepsBar::resizeEvent(QResizeEvent*) {
    refresh();
}

} // namespace corelane::ui
