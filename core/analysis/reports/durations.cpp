#include "core/analysis/reports/durations.h"

#include "core/base/percentile.h"

namespace corelane {

Cell Durations::percentile(std::size_t percent) {
    if (lengths_.empty()) {
        return {};
    }
    return percentileOf(lengths_, static_cast<double>(percent));
}

} // namespace corelane
