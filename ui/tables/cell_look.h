#pragma once

#include "ui/theme/theme.h"

#include <QPainter>

#include <algorithm>

/// What the tables and the stacks' lists have in common.
namespace corelane::ui {

inline constexpr int kTableRowHeight = 21;
/// On both sides together, with room for the mark of a sorted column.
inline constexpr int kCellPadding = 22;

inline QColor shareBarColor() {
    return withAlpha(theme().link, 0.2);
}

/// A bar behind the cell's text, as long as the share.
inline void paintShareBar(QPainter& painter, const QRect& cell, double share, const QColor& color) {
    QRectF bar = cell.adjusted(6, 3, -2, -3);
    bar.setWidth(bar.width() * std::clamp(share, 0.0, 1.0));
    painter.fillRect(bar, color);
}

} // namespace corelane::ui
