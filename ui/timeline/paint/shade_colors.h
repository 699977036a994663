#pragma once

#include "ui/timeline/paint/sprites.h"
#include "ui/timeline/timeline_style.h"

#include <QColor>

#include <set>
#include <vector>

namespace corelane::ui {

/// A colour and its meaning.
struct LegendEntry {
    QString text;
    QColor color;
    LegendShape shape = LegendShape::Square;
};

using Legend = std::vector<LegendEntry>;

QColor colorOf(Shade shade);

/// Black or white, whichever is easier to read on the fill.
QColor inkOn(const QColor& fill);

/// Names the shades as thread lanes mean them.
Legend legendOf(const std::set<Shade>& shades, const Trace& trace, const TimelineStyle& style);

} // namespace corelane::ui
