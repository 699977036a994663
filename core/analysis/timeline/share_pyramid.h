#pragma once

#include "core/analysis/threads/thread_phases.h"
#include "core/model/tracks/row_tracks.h"

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace corelane {

/// What a colour on a lane stands for. Bars stack in this order, from the bottom.
struct Shade {
    enum class Kind : std::uint8_t {
        /// Running. The index is a CoreTier, a hue, a PriorityBand or a CoreId.
        Tier,
        Hue,
        Band,
        Core,
        /// The index is a Phase.
        Phase,
        Span,
        /// Running, but not among what is told apart.
        Others,
        Waiting,
        Interrupted,
        Asleep
    };

    Kind kind = Kind::Others;
    std::uint16_t index = 0;

    static Shade of(Kind kind, std::size_t index = 0) {
        return {kind, static_cast<std::uint16_t>(index)};
    }
    auto operator<=>(const Shade&) const = default;
};

/// A part of one column's time, out of kWholePortion.
using Portion = std::int32_t;
inline constexpr int kPortionBits = 16;
inline constexpr Portion kWholePortion = 1 << kPortionBits;

/// A range of time cut into equal columns, such as pixels. One grid serves every lane in view.
class ColumnGrid {
public:
    /// Neither may be empty.
    ColumnGrid(TimeRange range, std::size_t columns);

    TimeRange range() const { return range_; }
    std::size_t columns() const { return columns_; }

    /// In shares from the start: kWholePortion for each column. The time must be in the range.
    std::int64_t positionOf(Nanos time) const {
        return static_cast<std::int64_t>(static_cast<double>((time - range_.start).count()) *
                                         sharesPerNanosecond_);
    }
    /// The columns whose middles lie in the range: the first, and one past the last.
    std::pair<std::size_t, std::size_t> columnsOf(TimeRange range) const;

private:
    friend class SharePyramid;

    /// The cells that a column overlaps, counted from the start of the first tile in view.
    struct Blend {
        std::uint32_t firstCell = 0;
        std::array<Portion, 3> weights{};
    };

    TimeRange range_;
    std::size_t columns_;
    double sharesPerNanosecond_;
    /// That of the widest cells that fit in a column. None for columns under a nanosecond.
    std::optional<std::size_t> level_;
    std::int64_t firstTile_ = 0;
    std::int64_t lastTile_ = 0;
    std::vector<Blend> blends_;
};

/// What a lane holds in each column of a grid. Reading many lanes into one saves allocations.
class ColumnShares {
public:
    /// An interval that is a few columns wide or more, and so can be seen by itself.
    struct Distinct {
        std::size_t index = 0;
        TimeRange range;
        /// None for blank time.
        std::optional<Shade> shade;
    };

    /// In no order.
    std::span<const Shade> shades() const { return shades_; }
    /// Those of `shades()[i]`, one for each column.
    std::span<const Portion> sharesAt(std::size_t i) const {
        return std::span(shares_).subspan(i * stride_, columns_);
    }
    /// In time order. It may lack some among crowded ones, but none of 32 columns or more.
    std::span<const Distinct> distinct() const { return distinct_; }

private:
    friend class SharePyramid;

    std::vector<Shade> shades_;
    std::size_t columns_ = 0;
    std::size_t stride_ = 0;
    std::vector<Portion> shares_;
    std::vector<std::uint8_t> cells_;
    std::vector<Distinct> distinct_;
};

/// The shares of a lane's time by shade, at a cost that follows the columns and not the intervals.
///
/// At level n, time is cut into cells of 2^n ns, and 32 cells make a tile. Only tiles that are
/// crowded with intervals keep their cells' shares; the rest are read from the intervals. Among
/// crowded ones, time may show one column away from its place, and a share is true to 1/255.
/// Whatever is there at all, even a span of no length, has a share above zero.
class SharePyramid {
public:
    SharePyramid() = default;

    /// `shadeOf(interval)` gives none for time that is to stay blank. Grids must end by `end`, or
    /// else cost by the interval. The intervals must outlive this.
    template <class Intervals, class ShadeOf>
    SharePyramid(const Intervals& intervals, Nanos end, ShadeOf shadeOf) : intervals_(&intervals) {
        planes_.reserve(intervals.size());
        for (const auto& interval : intervals) {
            planes_.push_back(planeOf(shadeOf(interval)));
        }
        buildLevels(end);
    }

    /// Those that occur anywhere in the lane.
    std::span<const Shade> shades() const { return shades_; }

    void read(const ColumnGrid& grid, ColumnShares& result) const;

private:
    /// 0 for blank time, or else one more than the index of a shade.
    using Plane = std::uint16_t;

    struct Tile {
        std::int64_t number = 0;
        /// The first interval that ends after the tile does.
        std::size_t next = 0;
        /// Whether it starts inside the tile, and is long enough to be distinct.
        bool nextIsDistinct = false;
    };

    struct Level {
        std::vector<Tile> tiles;
        /// By tile, then shade, then cell.
        std::vector<std::uint8_t> cells;
    };

    template <class Intervals>
    class Builder;
    template <class Intervals>
    class Reader;

    Plane planeOf(std::optional<Shade> shade) {
        if (!shade) {
            return 0;
        }
        const auto index = std::ranges::find(shades_, *shade) - shades_.begin();
        if (index == std::ssize(shades_)) {
            shades_.push_back(*shade);
        }
        return static_cast<Plane>(index + 1);
    }

    void buildLevels(Nanos end);

    std::variant<const ThreadIntervals*, const CoreIntervals*, const Column<PhaseInterval>*,
                 const Column<Span>*, const Column<RowSpan>*>
        intervals_;
    std::vector<Shade> shades_;
    std::vector<Plane> planes_;
    std::vector<Level> levels_;
};

} // namespace corelane
