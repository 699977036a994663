#pragma once

#include "core/base/time.h"

#include <optional>
#include <span>
#include <vector>

/// How far a figure can be off by chance. docs/checks.md gives the method.
namespace corelane {

/// One run's figure.
struct Estimate {
    double value = 0;
    /// From the luck of sampling within the run. None for a figure that is exact.
    std::optional<double> variance{};
};

double meanOf(std::span<const Estimate> runs);

/// How far `after - factor × before` of the means can be off, 19 times in 20. None when both sides
/// are one exact figure.
std::optional<double> marginBetween(std::span<const Estimate> before,
                                    std::span<const Estimate> after, double factor);

/// By nearest rank, as the Intervals table has it. There must be some lengths.
Estimate percentileEstimate(std::vector<Nanos> lengths, std::size_t percent);
Estimate totalEstimate(std::span<const Nanos> lengths);

} // namespace corelane
