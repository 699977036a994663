#include "ui/timeline/time_axis.h"

namespace corelane::ui {

double TimeAxis::xOf(Nanos time) const {
    // The subtraction is in integers, which keeps deep zoom exact late in a long recording.
    return left + width * std::clamp(ratio(time - range.start, range.length()), -1.0, 2.0);
}

Nanos TimeAxis::timeAt(double x) const {
    return range.start + lengthOf(x - left);
}

Nanos TimeAxis::lengthOf(double pixels) const {
    return scaled(range.length(), pixels / width);
}

std::vector<Nanos> TimeAxis::edges(int columns) const {
    std::vector<Nanos> times;
    times.reserve(static_cast<std::size_t>(columns) + 1);
    for (int i = 0; i <= columns; ++i) {
        times.push_back(range.start + scaled(range.length(), static_cast<double>(i) / columns));
    }
    return times;
}

Nanos TimeAxis::tickStep(double minPixels) const {
    return roundStepOver(lengthOf(minPixels));
}

} // namespace corelane::ui
