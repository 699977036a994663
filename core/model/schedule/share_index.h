#pragma once

#include "core/base/time.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace corelane {

/// Running totals of time by class, over sorted intervals that do not overlap. The exact shares of
/// any range then cost two searches and two short scans, however many intervals it holds.
///
/// A `Classifier` maps an interval to a class below its `kClassCount`. The index keeps no reference
/// to the intervals: pass the same ones to every call.
template <class Classifier>
class ShareIndex {
public:
    using Shares = std::array<Nanos, Classifier::kClassCount>;

    ShareIndex() = default;

    template <class Intervals>
    explicit ShareIndex(const Intervals& intervals, Classifier classify = {})
        : classify_(classify) {
        blocks_.reserve(intervals.size() / kBlockSize + 1);
        Shares totals{};
        for (std::size_t i = 0; i < intervals.size(); ++i) {
            const auto& interval = intervals[i];
            if (i % kBlockSize == 0) {
                blocks_.push_back(totals);
                blockStarts_.push_back(interval.start);
            }
            totals[classify_(interval)] += interval.end - interval.start;
        }
    }

    template <class Intervals>
    Shares shares(const Intervals& intervals, TimeRange range) const {
        const std::array edges{range.start, std::max(range.start, range.end)};
        Shares result{};
        forEachBucket(intervals, edges, [&result](std::size_t, const Shares& s) { result = s; });
        return result;
    }

    /// Calls `visit(i, shares)` for the range from edges[i] to edges[i + 1]. Edges must not fall.
    template <class Intervals, class Visit>
    void forEachBucket(const Intervals& intervals, std::span<const Nanos> edges,
                       Visit visit) const {
        Cursor cursor;
        Shares previous{};
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const Shares totals = totalsUpTo(intervals, edges[i], cursor);
            if (i > 0) {
                Shares inside;
                std::ranges::transform(totals, previous, inside.begin(), std::minus<>());
                visit(i - 1, inside);
            }
            previous = totals;
        }
    }

private:
    static constexpr std::size_t kBlockSize = 32;

    struct Cursor {
        std::size_t next = 0;
        Shares totals{}; ///< Of the intervals before `next`.
    };

    template <class Intervals>
    Shares totalsUpTo(const Intervals& intervals, Nanos time, Cursor& cursor) const {
        skipBlocks(time, cursor);
        for (; cursor.next < intervals.size(); ++cursor.next) {
            const auto& interval = intervals[cursor.next];
            if (interval.end > time) {
                Shares totals = cursor.totals;
                totals[classify_(interval)] += std::max(time - interval.start, 0ns);
                return totals;
            }
            cursor.totals[classify_(interval)] += interval.end - interval.start;
        }
        return cursor.totals;
    }

    void skipBlocks(Nanos time, Cursor& cursor) const {
        const std::size_t following = cursor.next / kBlockSize + 1;
        if (following >= blockStarts_.size() || blockStarts_[following] > time) {
            return;
        }
        const auto later = std::span(blockStarts_).subspan(following);
        const auto started = std::upper_bound(later.begin(), later.end(), time) - later.begin();
        const std::size_t block = following + static_cast<std::size_t>(started) - 1;
        cursor = {block * kBlockSize, blocks_[block]};
    }

    Classifier classify_{};
    std::vector<Shares> blocks_; ///< The totals before each block.
    std::vector<Nanos> blockStarts_;
};

} // namespace corelane
