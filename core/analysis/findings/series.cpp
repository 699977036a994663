#include "core/analysis/findings/series.h"

#include <limits>
#include <numeric>

namespace corelane {
namespace {

constexpr std::int64_t kMostBins = 100'000;

} // namespace

Series::Series(TimeRange range)
    : range_(range),
      binLength_(std::max<Nanos>(1ms, range.length() / kMostBins)),
      values_(static_cast<std::size_t>((range.length() + binLength_ - 1ns) / binLength_)) {}

Series::Bins Series::binsIn(TimeRange range) const {
    range = range.clippedTo(range_);
    if (range.empty()) {
        return {};
    }
    return {static_cast<std::size_t>((range.start - range_.start) / binLength_),
            static_cast<std::size_t>((range.end - range_.start - 1ns) / binLength_) + 1};
}

TimeRange Series::rangeOf(Bins bins) const {
    const auto edge = [this](std::size_t bin) {
        return range_.start + binLength_ * static_cast<std::int64_t>(bin);
    };
    return TimeRange{edge(bins.first), edge(bins.end)}.clippedTo(range_);
}

void Series::addPresence(TimeRange range) {
    const Bins bins = binsIn(range);
    for (std::size_t bin = bins.first; bin < bins.end; ++bin) {
        const bool atEdge = bin == bins.first || bin + 1 == bins.end;
        values_[bin] +=
            atEdge ? ratio(range.clippedTo(rangeOf({bin, bin + 1})).length(), binLength_) : 1;
    }
}

void Series::addEvent(Nanos time) {
    if (range_.contains(time)) {
        values_[binsIn({time, time + 1ns}).first] += ratio(1s, binLength_);
    }
}

void Series::clear(TimeRange range) {
    const Bins bins = binsIn(range);
    std::ranges::fill(std::span(values_).subspan(bins.first, bins.end - bins.first), 0);
}

double Series::mean(TimeRange range) const {
    const Bins bins = binsIn(range);
    const auto values = std::span(values_).subspan(bins.first, bins.end - bins.first);
    return values.empty() ? 0
                          : std::accumulate(values.begin(), values.end(), 0.0) /
                                static_cast<double>(values.size());
}

Series::Bins Series::bestRun(Bins within, double threshold, double patience) const {
    Bins best{within.end, within.end};
    double bestSum = 0;
    double sum = 0;
    std::size_t first = within.first;
    for (std::size_t bin = within.first; bin < within.end; ++bin) {
        sum += values_[bin] - threshold;
        if (sum > bestSum) {
            bestSum = sum;
            best = {first, bin + 1};
        } else if (bestSum - sum >= patience) {
            break;
        } else if (sum <= 0) {
            // Whatever came before cannot be part of a better run.
            if (patience < std::numeric_limits<double>::max() && bestSum > 0) {
                break;
            }
            sum = 0;
            first = bin + 1;
        }
    }
    return best;
}

std::vector<TimeRange> Series::rises(const Rise& rise) const {
    const double patience = rise.threshold * std::max(ratio(rise.longestDip, binLength_), 1.0);
    std::vector<TimeRange> found;
    for (std::size_t from = 0; from < size();) {
        const Bins rough = bestRun({from, size()}, rise.threshold, patience);
        from = rough.end;
        if (rangeOf(rough).length() < rise.shortest) {
            continue;
        }
        const double level = std::max(rise.threshold, mean(rangeOf(rough)) / 2);
        const TimeRange sharp = rangeOf(bestRun(rough, level, std::numeric_limits<double>::max()));
        if (sharp.length() >= rise.shortest) {
            found.push_back(sharp);
        }
    }
    return found;
}

} // namespace corelane
