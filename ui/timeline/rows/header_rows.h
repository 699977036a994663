#pragma once

#include "ui/timeline/paint/shade_colors.h"
#include "ui/timeline/rows/row.h"

#include <functional>

namespace corelane::ui {

inline constexpr int kRulerHeight = 24;

std::unique_ptr<Row> makeRulerRow();

struct GroupHeading {
    QString title;
    /// Follows the title, in a lighter type.
    QString detail{};
    /// The blocked colour when it is not valid.
    QColor color{};
    /// May be empty. It is asked anew each time, since the colouring can change.
    std::function<Legend()> legend{};
    /// Its states are drawn under the title, whether or not the group is folded.
    ProcessId process{};
    int stripHeight = 0;
};

std::unique_ptr<Row> makeHeadingRow(GroupHeading heading, bool open);

/// The arrow that says whether a group is open.
void drawDisclosure(QPainter& painter, QPointF centre, bool open);

/// An explanation where there are no lanes to show.
std::unique_ptr<Row> makeMessageRow(QString message);

/// One line under the lanes, about those that are left out.
std::unique_ptr<Row> makeFootnoteRow(QString text);

} // namespace corelane::ui
