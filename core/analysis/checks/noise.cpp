#include "core/analysis/checks/noise.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace corelane {
namespace {

/// Fewer intervals say too little of their own spread.
constexpr std::size_t kFewestForSpread = 5;

double squared(double value) {
    return value * value;
}

/// The 97.5th percentile of Student's t, with the degrees of freedom rounded down.
double studentsT(double freedom) {
    constexpr std::array kSmall{12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23};
    constexpr double kNormal = 1.96;
    constexpr double kFirstCorrection = 2.6;
    return freedom < kSmall.size() + 1
               ? kSmall[static_cast<std::size_t>(std::max(freedom, 1.0)) - 1]
               : kNormal + kFirstCorrection / freedom;
}

/// The variance of one run of a side.
struct Spread {
    double variance = 0;
    /// 0 when it is not estimated from runs.
    double freedom = 0;
    bool isKnown = false;
};

Spread spreadOf(std::span<const Estimate> runs) {
    const auto count = static_cast<double>(runs.size());
    const double mean = meanOf(runs);
    Spread within;
    double between = 0;
    for (const Estimate& run : runs) {
        within.variance += run.variance.value_or(0) / count;
        within.isKnown = within.isKnown || run.variance;
        between += squared(run.value - mean);
    }
    // A few runs can agree by luck, but never better than their samples allow.
    return runs.size() > 1
               ? Spread{std::max(between / (count - 1), within.variance), count - 1, true}
               : within;
}

} // namespace

double meanOf(std::span<const Estimate> runs) {
    double sum = 0;
    for (const Estimate& run : runs) {
        sum += run.value;
    }
    return sum / static_cast<double>(runs.size());
}

std::optional<double> marginBetween(std::span<const Estimate> before,
                                    std::span<const Estimate> after, double factor) {
    const Spread earlier = spreadOf(before);
    const Spread later = spreadOf(after);
    if (!earlier.isKnown && !later.isKnown) {
        return std::nullopt;
    }
    // A lone run is taken to vary as much as those of the other side.
    const auto varianceOfMean = [](const Spread& own, const Spread& other, std::size_t runs) {
        const bool borrows = own.freedom == 0 && other.freedom > 0;
        return (borrows ? std::max(own.variance, other.variance) : own.variance) /
               static_cast<double>(runs);
    };
    const double a = squared(factor) * varianceOfMean(earlier, later, before.size());
    const double b = varianceOfMean(later, earlier, after.size());
    double freedom = std::max(earlier.freedom, later.freedom);
    if (earlier.freedom > 0 && later.freedom > 0 && a + b > 0) {
        freedom = squared(a + b) /
                  (squared(a) / earlier.freedom + squared(b) / later.freedom); // Welch's.
    }
    return studentsT(freedom > 0 ? freedom : HUGE_VAL) * std::sqrt(a + b);
}

Estimate percentileEstimate(std::vector<Nanos> lengths, std::size_t percent) {
    std::ranges::sort(lengths);
    const std::size_t count = lengths.size();
    const std::size_t rank = (count * percent + 99) / 100 - 1;
    Estimate estimate{static_cast<double>(lengths[rank].count())};
    if (count >= kFewestForSpread && percent < 100) {
        // The rank of the true percentile is binomial, and the lengths at its spread give ours.
        const double share = static_cast<double>(percent) / 100;
        const auto reach = static_cast<std::size_t>(
            std::ceil(std::sqrt(static_cast<double>(count) * share * (1 - share))));
        const Nanos width =
            lengths[std::min(rank + reach, count - 1)] - lengths[rank - std::min(rank, reach)];
        estimate.variance = squared(static_cast<double>(width.count()) / 2);
    }
    return estimate;
}

Estimate totalEstimate(std::span<const Nanos> lengths) {
    std::vector<Estimate> each;
    for (const Nanos length : lengths) {
        each.push_back({static_cast<double>(length.count())});
    }
    const auto count = static_cast<double>(each.size());
    return {meanOf(each) * count, each.size() >= kFewestForSpread
                                      ? std::optional(spreadOf(each).variance * count)
                                      : std::nullopt};
}

} // namespace corelane
