#include "core/model/schedule/sample.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <array>

namespace corelane {

std::string_view nameOf(WeightUnit unit) {
    constexpr std::array kNames{"ns",          "cycles", "samples", "events",
                                "thousandths", "rows",   "bytes"};
    return kNames[indexOf(unit)];
}

std::string formatWeight(std::uint64_t weight, WeightUnit unit) {
    if (unit == WeightUnit::Nanoseconds) {
        return formatDuration(Nanos(weight));
    }
    if (unit == WeightUnit::Bytes) {
        return formatSize(weight);
    }
    if (unit == WeightUnit::Thousandths) {
        return fmt::format("{}.{:03}", formatCount(weight / 1000), weight % 1000);
    }
    const std::string_view plural = nameOf(unit);
    return countOf(weight, plural.substr(0, plural.size() - 1));
}

} // namespace corelane
