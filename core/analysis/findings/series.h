#pragma once

#include "core/base/time.h"

#include <span>
#include <vector>

namespace corelane {

/// A quantity over time, in bins of equal length: a millisecond, or more in a long recording.
class Series {
public:
    explicit Series(TimeRange range);

    std::size_t size() const { return values_.size(); }
    double& operator[](std::size_t bin) { return values_[bin]; }
    double operator[](std::size_t bin) const { return values_[bin]; }
    Nanos binLength() const { return binLength_; }

    /// Raises the value by 1 over the range.
    void addPresence(TimeRange range);
    /// Adds one event to a rate a second.
    void addEvent(Nanos time);
    void clear(TimeRange range);

    /// The average over the part of the range that the series covers.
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
    struct Bins {
        std::size_t first = 0;
        std::size_t end = 0;
    };

    Bins binsIn(TimeRange range) const;
    TimeRange rangeOf(Bins bins) const;
    /// The first run of bins with the highest sum above the threshold, before that falls by
    /// `patience`.
    Bins bestRun(Bins within, double threshold, double patience) const;

    TimeRange range_;
    Nanos binLength_;
    std::vector<double> values_;
};

} // namespace corelane
