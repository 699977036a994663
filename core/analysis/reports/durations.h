#pragma once

#include "core/analysis/reports/table.h"

namespace corelane {

/// The lengths of some events, for one row of a table.
class Durations {
public:
    void add(Nanos length, const Place& place) {
        if (lengths_.empty() || length > longest_) {
            longest_ = length;
            place_ = place;
        }
        lengths_.push_back(length);
        total_ += length;
        ++count_;
    }

    /// Counts an event whose length is not known.
    void addUntimed(const Place& place) { place_ = count_++ == 0 ? place : place_; }

    Count count() const { return {count_}; }
    Count timedCount() const { return {lengths_.size()}; }

    /// These are not recorded while no event has a length.
    Cell total() const { return cellIf(!lengths_.empty(), total_); }
    Cell longest() const { return cellIf(!lengths_.empty(), longest_); }
    Cell median() { return percentile(50); }
    /// By nearest rank: the shortest length that at least this many in a hundred do not exceed.
    Cell percentile(std::size_t percent);

    /// That of the longest.
    const Place& place() const { return place_; }

private:
    std::vector<Nanos> lengths_;
    std::uint64_t count_ = 0;
    Nanos total_{};
    Nanos longest_{};
    Place place_;
};

} // namespace corelane
