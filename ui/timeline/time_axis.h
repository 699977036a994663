#pragma once

#include "core/base/time.h"

#include <vector>

namespace corelane::ui {

/// Maps time to the horizontal position on the screen, and back.
struct TimeAxis {
    TimeRange range;
    int left = 0;
    int width = 1;

    /// Positions far outside the axis are pulled in, so that they are safe to draw to.
    double xOf(Nanos time) const;
    Nanos timeAt(double x) const;
    Nanos lengthOf(double pixels) const;

    /// The times at the edges of `columns` equal columns: one more than there are columns.
    std::vector<Nanos> edges(int columns) const;

    /// A round step, 1, 2 or 5 times a power of ten, that is at least this many pixels wide.
    Nanos tickStep(double minPixels) const;
};

} // namespace corelane::ui
