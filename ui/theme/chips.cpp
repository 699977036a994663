#include "ui/theme/chips.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPushButton>

#include <algorithm>

namespace corelane::ui {
namespace {

/// The padding and the cross.
constexpr int kTrim = 40;

/// The greatest width to which the longer texts can be cut so that all fit the room.
int widthThatFits(std::vector<int> widths, int room) {
    std::ranges::sort(widths);
    int left = static_cast<int>(widths.size());
    for (const int width : widths) {
        if (width * left > room) {
            return room / left;
        }
        room -= width;
        --left;
    }
    return widths.empty() ? 0 : widths.back();
}

} // namespace

QPushButton* makeChip(const char* name) {
    auto* chip = new QPushButton;
    chip->setObjectName(name);
    chip->setFocusPolicy(Qt::TabFocus);
    setRole(chip, "chip");
    return chip;
}

void labelChips(const std::vector<ChipLabel>& labels, int room) {
    std::vector<int> widths;
    for (const ChipLabel& label : labels) {
        if (!label.text.isEmpty()) {
            widths.push_back(label.chip->fontMetrics().horizontalAdvance(label.text) + 1);
            room -= kTrim + kChipSpacing;
        }
    }
    const int widest = widthThatFits(widths, std::max(0, room));
    for (const auto& [chip, text, description] : labels) {
        chip->setText(toMenuText(chip->fontMetrics().elidedText(text, Qt::ElideMiddle, widest)) +
                      "  ×");
        chip->setAccessibleName(description);
        chip->setToolTip(toToolTip(description));
        chip->setVisible(!text.isEmpty());
    }
}

} // namespace corelane::ui
