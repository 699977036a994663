#include "core/model/schedule/raw_event.h"

#include <numeric>

namespace corelane {

std::optional<TickRate> TickRate::ofFraction(std::uint64_t numerator, std::uint64_t denominator) {
    // Within these, no product in toNanos overflows.
    constexpr std::uint64_t kLargestTerm = 0xFFFF'FFFF;
    constexpr std::uint64_t kLongestTickInNanos = 1'000'000;
    if (numerator == 0 || denominator == 0) {
        return std::nullopt;
    }
    const std::uint64_t common = std::gcd(numerator, denominator);
    numerator /= common;
    denominator /= common;
    if (std::max(numerator, denominator) > kLargestTerm ||
        numerator / denominator > kLongestTickInNanos) {
        return std::nullopt;
    }
    return TickRate(numerator, denominator);
}

std::optional<TickRate> TickRate::perSecond(std::uint64_t ticks) {
    return ofFraction(Nanos(1s).count(), ticks);
}

} // namespace corelane
