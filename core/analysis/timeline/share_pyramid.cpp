#include "core/analysis/timeline/share_pyramid.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace corelane {
namespace {

constexpr std::size_t kCellsPerTile = 32;
constexpr std::size_t kTileBits = 5;
/// A tile with fewer intervals is about as quick to read from them as from its cells.
constexpr std::size_t kCrowd = 64;
constexpr Portion kFullCell = 255;
/// Blending keeps this many more bits than a Portion has, until it has added up.
constexpr int kWeightBits = 8;
/// In columns, or in cells, which are at least half as wide.
constexpr int kNarrowestDistinct = 3;
/// A change at the very end of the last column reaches this far beyond it.
constexpr std::size_t kSlack = 2;

TimeRange rangeOfTile(std::size_t level, std::int64_t number) {
    const Nanos length{std::int64_t{1} << (level + kTileBits)};
    return {number * length, (number + 1) * length};
}

/// A span of no length counts as a nanosecond, so that it shows. Extents may then overlap.
template <class Interval>
TimeRange extentOf(const Interval& interval) {
    return {interval.start, std::max(interval.end, interval.start + 1ns)};
}

/// Notes a stretch as a rise at its start and a fall at its end, each split between two columns.
/// The running sum of these changes is then each column's share. No branch depends on the data.
void addChanges(Portion* changes, std::int64_t from, std::int64_t to) {
    const auto add = [changes](std::int64_t position, Portion sign) {
        const auto past = static_cast<Portion>(position & (kWholePortion - 1));
        changes[position >> kPortionBits] += sign * (kWholePortion - past);
        changes[(position >> kPortionBits) + 1] += sign * past;
    };
    add(from, 1);
    add(std::max(to, from + 1), -1);
}

std::uint8_t cellOf(Portion share) {
    const Portion rounded =
        (std::min(share, kWholePortion) * kFullCell + kWholePortion / 2) / kWholePortion;
    return static_cast<std::uint8_t>(share > 0 ? std::max(rounded, 1) : 0);
}

} // namespace

ColumnGrid::ColumnGrid(TimeRange range, std::size_t columns)
    : range_(range),
      columns_(columns),
      sharesPerNanosecond_(static_cast<double>(columns) * kWholePortion /
                           static_cast<double>(range.length().count())) {
    const std::uint64_t columnLength = static_cast<std::uint64_t>(range.length().count()) / columns;
    if (columnLength == 0) {
        return;
    }
    const auto level = static_cast<std::size_t>(std::bit_width(columnLength) - 1);
    level_ = level;
    firstTile_ = range.start.count() >> (level + kTileBits);
    lastTile_ = (range.end.count() - 1) >> (level + kTileBits);

    const Nanos cell{std::int64_t{1} << level};
    const double origin = ratio(range.start - rangeOfTile(level, firstTile_).start, cell);
    const double width = ratio(range.length(), cell) / static_cast<double>(columns);
    const double scale = double{kWholePortion << kWeightBits} / kFullCell / width;
    blends_.resize(columns);
    for (std::size_t x = 0; x < columns; ++x) {
        const double left = origin + static_cast<double>(x) * width;
        Blend& blend = blends_[x];
        blend.firstCell = static_cast<std::uint32_t>(left);
        for (std::uint32_t i = 0; i < blend.weights.size(); ++i) {
            const double start = blend.firstCell + i;
            const double overlap = std::min(left + width, start + 1) - std::max(left, start);
            blend.weights[i] = static_cast<Portion>(std::max(overlap, 0.0) * scale);
        }
    }
}

std::pair<std::size_t, std::size_t> ColumnGrid::columnsOf(TimeRange range) const {
    const auto columnAt = [this](Nanos time) {
        const std::int64_t position = positionOf(std::clamp(time, range_.start, range_.end));
        return static_cast<std::size_t>((position + kWholePortion / 2) >> kPortionBits);
    };
    return {columnAt(range.start), columnAt(range.end)};
}

/// Splits crowded tiles in two, from the top level down, and averages their halves on the way up.
template <class Intervals>
class SharePyramid::Builder {
public:
    Builder(SharePyramid& pyramid, const Intervals& intervals)
        : pyramid_(pyramid), intervals_(intervals), planes_(pyramid.shades_.size() + 1) {}

    void build(Nanos end) {
        const auto top = static_cast<std::size_t>(
            std::bit_width(static_cast<std::uint64_t>(std::max(end, 1ns).count())));
        pyramid_.levels_.resize(top + 1);
        cells_.assign(top + 1, std::vector<Portion>(planes_ * kStride));
        fillTile(top, 0);
        for (Level& level : pyramid_.levels_) {
            level.tiles.shrink_to_fit();
            level.cells.shrink_to_fit();
        }
    }

private:
    static constexpr std::size_t kStride = kCellsPerTile + kSlack;

    /// Leaves the tile's shares in `cells_[level]`. Tiles must come in time order.
    void fillTile(std::size_t level, std::int64_t number) {
        const TimeRange range = rangeOfTile(level, number);
        const std::size_t last = next_ + kCrowd - 1;
        const bool crowded = last < intervals_.size() && intervals_[last].start < range.end;
        if (!crowded || level == 0) {
            fillFromIntervals(level, range);
        } else {
            for (const std::size_t half : {0, 1}) {
                fillTile(level - 1, 2 * number + static_cast<std::int64_t>(half));
                fillHalfFromBelow(level, half);
            }
        }
        if (crowded) {
            keep(level, number);
        }
    }

    void fillFromIntervals(std::size_t level, TimeRange range) {
        std::vector<Portion>& cells = cells_[level];
        std::ranges::fill(cells, 0);
        const double scale = std::ldexp(double{kWholePortion}, -static_cast<int>(level));
        const auto positionOf = [&](Nanos time) {
            return static_cast<std::int64_t>(static_cast<double>((time - range.start).count()) *
                                             scale);
        };
        TimeRange rest = range;
        for (; next_ < intervals_.size() && intervals_[next_].start < range.end; ++next_) {
            const TimeRange extent = extentOf(intervals_[next_]);
            if (const TimeRange inside = extent.clippedTo(rest); !inside.empty()) {
                rest.start = inside.end;
                addChanges(&cells[pyramid_.planes_[next_] * kStride], positionOf(inside.start),
                           positionOf(inside.end));
            }
            if (extent.end > range.end) {
                break;
            }
        }
        // Each plane's changes add up to nothing, so one sum serves them all.
        std::partial_sum(cells.begin(), cells.end(), cells.begin());
    }

    void fillHalfFromBelow(std::size_t level, std::size_t half) {
        for (std::size_t plane = 1; plane < planes_; ++plane) {
            const Portion* below = &cells_[level - 1][plane * kStride];
            Portion* cells = &cells_[level][plane * kStride + half * kCellsPerTile / 2];
            for (std::size_t i = 0; i < kCellsPerTile / 2; ++i) {
                cells[i] = (below[2 * i] + below[2 * i + 1] + 1) / 2;
            }
        }
    }

    void keep(std::size_t level, std::int64_t number) {
        const Nanos distinctLength{std::int64_t{2} * kNarrowestDistinct << level};
        const bool nextIsDistinct = next_ < intervals_.size() &&
                                    intervals_[next_].start < rangeOfTile(level, number).end &&
                                    intervals_[next_].range().length() >= distinctLength;
        Level& kept = pyramid_.levels_[level];
        kept.tiles.push_back({number, next_, nextIsDistinct});
        for (std::size_t plane = 1; plane < planes_; ++plane) {
            const auto shares = std::span(cells_[level]).subspan(plane * kStride, kCellsPerTile);
            std::ranges::transform(shares, std::back_inserter(kept.cells), cellOf);
        }
    }

    SharePyramid& pyramid_;
    const Intervals& intervals_;
    std::size_t planes_;
    /// The tile that is being filled at each level.
    std::vector<std::vector<Portion>> cells_;
    /// The first interval that reaches into the next tile, or lies beyond it.
    std::size_t next_ = 0;
};

template <class Intervals>
class SharePyramid::Reader {
public:
    Reader(const SharePyramid& pyramid, const Intervals& intervals, const ColumnGrid& grid,
           ColumnShares& result)
        : pyramid_(pyramid), intervals_(intervals), grid_(grid), result_(result) {}

    void read() {
        const bool hasLevel = grid_.level_ && *grid_.level_ < pyramid_.levels_.size();
        const bool hasCells = hasLevel && readTiles(*grid_.level_);
        readIntervalsUpTo(grid_.range().end);
        for (std::size_t shade = 0; shade < pyramid_.shades_.size(); ++shade) {
            const auto shares = std::span(result_.shares_).subspan(shade * result_.stride_);
            if (hasCells) {
                sumWithCells(shares, &result_.cells_[shade * cellStride()]);
            } else {
                const auto changes = shares.first(grid_.columns());
                std::partial_sum(changes.begin(), changes.end(), changes.begin());
            }
        }
    }

private:
    /// With a spare tile, since a column's blend names cells beyond its end.
    std::size_t cellStride() const {
        return static_cast<std::size_t>(grid_.lastTile_ - grid_.firstTile_ + 2) * kCellsPerTile;
    }

    /// Reads the kept tiles in view, and the intervals between them. False when there are none.
    bool readTiles(std::size_t level) {
        const auto& [tiles, cells] = pyramid_.levels_[level];
        const auto first = std::ranges::lower_bound(tiles, grid_.firstTile_, {}, &Tile::number);
        if (first == tiles.end() || first->number > grid_.lastTile_) {
            return false;
        }
        const std::size_t shades = pyramid_.shades_.size();
        result_.cells_.assign(shades * cellStride(), 0);
        for (auto tile = first; tile != tiles.end() && tile->number <= grid_.lastTile_; ++tile) {
            const TimeRange range = rangeOfTile(level, tile->number);
            readIntervalsUpTo(range.start);
            const auto kept = static_cast<std::size_t>(tile - tiles.begin());
            const auto place = static_cast<std::size_t>(tile->number - grid_.firstTile_);
            for (std::size_t shade = 0; shade < shades; ++shade) {
                std::copy_n(&cells[(kept * shades + shade) * kCellsPerTile], kCellsPerTile,
                            &result_.cells_[shade * cellStride() + place * kCellsPerTile]);
            }
            done_ = range.end;
            next_ = tile->next;
            if (tile->nextIsDistinct && intervals_[tile->next].start < grid_.range().end) {
                noteDistinct(tile->next);
            }
        }
        return true;
    }

    void readIntervalsUpTo(Nanos end) {
        const TimeRange range{done_, end};
        if (range.empty()) {
            return;
        }
        const Nanos distinctLength =
            grid_.range().length() * kNarrowestDistinct / static_cast<int>(grid_.columns());
        const auto endsBefore = [&range](const auto& interval) {
            return extentOf(interval).end <= range.start;
        };
        std::size_t i = next_ ? *next_ : intervals_.partitionPoint(endsBefore);
        // Blank time goes to a spare plane at the end.
        const std::size_t blank = pyramid_.shades_.size();
        Nanos covered = range.start;
        for (; i < intervals_.size() && intervals_[i].start < end; ++i) {
            const TimeRange extent = extentOf(intervals_[i]);
            const std::size_t shade = std::min<std::size_t>(pyramid_.planes_[i] - 1U, blank);
            const Nanos from = std::max(extent.start, covered);
            covered = std::clamp(extent.end, from, end);
            addChanges(&result_.shares_[shade * result_.stride_], grid_.positionOf(from),
                       grid_.positionOf(covered));
            if (extent.end - extent.start >= distinctLength) {
                noteDistinct(i);
            }
        }
    }

    void noteDistinct(std::size_t i) {
        std::vector<ColumnShares::Distinct>& distinct = result_.distinct_;
        if (distinct.empty() || distinct.back().index != i) {
            const Plane plane = pyramid_.planes_[i];
            distinct.push_back(
                {i, intervals_[i].range(),
                 plane == 0 ? std::nullopt : std::optional(pyramid_.shades_[plane - 1])});
        }
    }

    void sumWithCells(std::span<Portion> shares, const std::uint8_t* cells) const {
        constexpr Portion kRoundUp = (1 << kWeightBits) - 1;
        Portion sum = 0;
        Portion* share = shares.data();
        for (const auto& [firstCell, weights] : grid_.blends_) {
            const std::uint8_t* cell = cells + firstCell;
            const Portion blend =
                cell[0] * weights[0] + cell[1] * weights[1] + cell[2] * weights[2];
            sum += *share;
            *share++ = sum + ((blend + kRoundUp) >> kWeightBits);
        }
    }

    const SharePyramid& pyramid_;
    const Intervals& intervals_;
    const ColumnGrid& grid_;
    ColumnShares& result_;
    /// All before this has been read.
    Nanos done_ = grid_.range().start;
    /// The first interval that ends after `done_`, where a tile has told it.
    std::optional<std::size_t> next_;
};

void SharePyramid::buildLevels(Nanos end) {
    if (planes_.size() >= kCrowd) {
        std::visit([&]<class Intervals>(
                       const Intervals* lane) { Builder<Intervals>(*this, *lane).build(end); },
                   intervals_);
    }
}

void SharePyramid::read(const ColumnGrid& grid, ColumnShares& result) const {
    result.shades_ = shades_;
    result.columns_ = grid.columns();
    result.stride_ = grid.columns() + kSlack;
    result.shares_.resize((shades_.size() + 1) * result.stride_);
    std::ranges::fill(result.shares_, 0);
    result.distinct_.clear();
    if (!planes_.empty()) {
        std::visit(
            [&]<class Intervals>(const Intervals* lane) {
                Reader<Intervals>(*this, *lane, grid, result).read();
            },
            intervals_);
    }
}

} // namespace corelane
