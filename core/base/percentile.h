#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace corelane {

/// By nearest rank: the lowest value that at least this many in a hundred do not exceed. There must
/// be one. It reorders the values.
template <class T>
T percentileOf(std::vector<T>& values, double percent) {
    const double rank = std::ceil(static_cast<double>(values.size()) * percent / 100);
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(std::max(rank, 1.0)) - 1;
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
}

} // namespace corelane
