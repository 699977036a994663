#pragma once

#include <QString>

#include <vector>

class QPushButton;

namespace corelane::ui {

/// A chip is a button that shows one choice, and takes it back when it is clicked.
inline constexpr int kChipSpacing = 6;

QPushButton* makeChip(const char* name);

struct ChipLabel {
    QPushButton* chip;
    /// Empty hides the chip.
    QString text;
    /// For the tooltip and for screen readers.
    QString description;
};

/// Shortens the longest texts until all the chips fit side by side in the room.
void labelChips(const std::vector<ChipLabel>& labels, int room);

} // namespace corelane::ui
