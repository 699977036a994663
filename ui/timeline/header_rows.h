#pragma once

#include "ui/timeline/row.h"

namespace corelane::ui {

inline constexpr int kRulerHeight = 24;

std::unique_ptr<Row> makeRulerRow();

struct GroupHeading {
    QString key;
    QString title;
    /// Follows the title, in a lighter type.
    QString detail;
    QColor color;
    bool open = true;
    std::vector<LegendEntry> legend{};
};

std::unique_ptr<Row> makeHeadingRow(GroupHeading heading);

/// A line of explanation where there are no lanes to show.
std::unique_ptr<Row> makeMessageRow(QString message);

} // namespace corelane::ui
