#include "core/analysis/reports/durations.h"

namespace corelane {

Cell Durations::percentile(std::size_t percent) {
    if (lengths_.empty()) {
        return {};
    }
    const std::size_t rank = (lengths_.size() * percent + 99) / 100;
    const auto nth = lengths_.begin() + static_cast<std::ptrdiff_t>(rank - 1);
    std::nth_element(lengths_.begin(), nth, lengths_.end());
    return *nth;
}

} // namespace corelane
