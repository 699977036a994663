#pragma once

#include "ui/state/standing_worker.h"
#include "ui/timeline/row_layout.h"

#include <array>

namespace corelane::ui {

/// Paints rows into an image on two cores: the window's thread from the top down, and a helper from
/// the bottom up, until they meet. So `Row::paint` must change nothing but its canvas.
class RowRenderer {
public:
    struct Frame {
        const ViewState& state;
        const TimelineStyle& style;
        TimeAxis axis;
        QFont font;
        /// Those that tint the lanes, down to `bottom`.
        std::span<const Finding* const> findings;
        int bottom = 0;
        std::span<const PlacedRow> fixedRows;
        /// The first may lie partly under the fixed rows.
        std::span<const PlacedRow> scrollingRows;
    };

    /// Sets every pixel of the image.
    void render(QImage& image, const Frame& frame);

private:
    /// One for each thread.
    std::array<Sprites, 2> sprites_;
    StandingWorker helper_;
};

} // namespace corelane::ui
