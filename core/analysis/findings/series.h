#pragma once

#include "core/base/time.h"

#include <span>
#include <vector>

namespace corelane {

/// A quantity over time, as steps, and 0 outside them. Its cost follows the number of changes, not
/// the length of time.
class Series {
public:
    /// Quantities are averaged over bins of this length, which start at its multiples.
    static constexpr Nanos kBin = 1ms;

    explicit Series(Nanos start) : start_(start) {}

    /// The rate a second, in each bin, of events at these times, which must be sorted.
    static Series rateOf(std::span<const Nanos> times);

    /// Adds a step from the present end up to this one.
    void extendTo(Nanos end, double value);

    /// Sets the value to 0 in these ranges, which may overlap.
    void clear(std::vector<TimeRange> ranges);

    TimeRange range() const { return {start_, steps_.empty() ? start_ : steps_.back().end}; }

    double mean(TimeRange range) const;

    struct Rise {
        double threshold = 0;
        Nanos shortest{};
        /// At 0 for this long, a rise has ended.
        Nanos longestDip{};
    };

    /// The stretches in which the value is above the threshold on the whole. Their edges are where
    /// it passes half of their own level, so noise beside them moves them little.
    std::vector<TimeRange> rises(const Rise& rise) const;

private:
    struct Step {
        Nanos end{};
        double value = 0;
        /// The integral up to `end`, in bins.
        double total = 0;
    };

    /// Indexes of steps.
    struct Run {
        std::size_t first = 0;
        std::size_t end = 0;
    };

    Nanos startOf(std::size_t step) const { return step == 0 ? start_ : steps_[step - 1].end; }
    TimeRange rangeOf(Run run) const { return {startOf(run.first), startOf(run.end)}; }
    double totalUpTo(Nanos time) const;
    /// The first run of steps with the highest sum above the threshold, before that falls by
    /// `patience`.
    Run bestRun(Run within, double threshold, std::optional<double> patience) const;

    Nanos start_;
    std::vector<Step> steps_;
};

constexpr Nanos startOfBin(Nanos time) {
    return time - time % Series::kBin;
}

} // namespace corelane
