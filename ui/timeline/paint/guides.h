#pragma once

#include "core/analysis/timeline/landmarks.h"
#include "ui/state/view_state.h"
#include "ui/timeline/time_axis.h"

#include <QColor>
#include <QRect>
#include <QString>

#include <optional>

class QPainter;

namespace corelane::ui {

/// From where the ruler was laid down to where it was drawn, which may be earlier.
struct Measurement {
    Nanos from{};
    Nanos to{};
    /// In the viewport. None puts it just under the rows that do not scroll.
    std::optional<int> y{};

    Nanos length() const { return std::chrono::abs(to - from); }
};

/// What lies over the lanes, and changes without their being drawn again.
struct Guides {
    /// The time under the pointer.
    std::optional<Nanos> pointer{};
    /// A range that is being dragged out to zoom into.
    TimeRange zoomBand{};
    /// Where the last step led.
    std::optional<Landmark> marker{};
    /// What the last step found, or why it found nothing.
    QString notice{};
    /// Whether drags, clicks and steps measure.
    bool isMeasuring = false;
    std::optional<Measurement> measurement{};

    /// While measuring, the first range is measured itself, and later ones move the end to theirs.
    void measureTo(TimeRange range);
};

/// With them the selected range, the marks and the chosen transition. `tracks` is the part of the
/// viewport that has time on it, with the ruler at its top. The lanes start to scroll at
/// `scrollingTop`.
void paintGuides(QPainter& painter, const Guides& guides, const ViewState& state,
                 const TimeAxis& axis, const QRect& tracks, int scrollingTop);

/// Short plain text on an opaque plate, as near to `centre` as it can be inside `bounds`.
void paintTag(QPainter& painter, const QString& text, QPoint centre, const QRect& bounds,
              const QColor& color);

} // namespace corelane::ui
