#include "core/analysis/timeline/share_pyramid.h"
#include "tests/support/test.h"

#include <random>

using namespace corelane;

namespace {

Nanos randomTime(std::mt19937_64& random, Nanos limit) {
    return Nanos(random() % static_cast<std::uint64_t>(limit.count()));
}

/// Bursts of brief intervals, with long ones and gaps between them.
Column<ThreadInterval> burstyIntervals(std::mt19937_64& random, std::size_t count) {
    Column<ThreadInterval> intervals;
    Nanos time = 0ns;
    for (std::size_t i = 0; i < count; ++i) {
        ThreadInterval interval;
        interval.start = time + (random() % 3 == 0 ? randomTime(random, 40ns) : 0ns);
        interval.end = interval.start + 1ns + randomTime(random, random() % 400 == 0 ? 40us : 30ns);
        interval.state = static_cast<ThreadState>(random() % 4);
        intervals.append(interval);
        time = interval.end;
    }
    return intervals;
}

std::optional<Shade> shadeOf(const ThreadInterval& interval) {
    if (interval.state == ThreadState::Interrupted) {
        return std::nullopt;
    }
    return Shade::of(Shade::Kind::Phase, indexOf(interval.state));
}

/// For each column, the share of it that has the shade.
std::vector<double> sharesByLoop(const ThreadIntervals& intervals, Shade shade,
                                 const ColumnGrid& grid) {
    const auto columns = static_cast<double>(grid.columns());
    const auto positionOf = [&](Nanos time) {
        return std::clamp(ratio(time - grid.range().start, grid.range().length()), 0.0, 1.0) *
               columns;
    };
    std::vector<double> shares(grid.columns());
    for (const ThreadInterval& interval : intervals) {
        const double from = positionOf(interval.start);
        const double to = shadeOf(interval) == shade ? positionOf(interval.end) : from;
        for (auto x = static_cast<std::size_t>(from); static_cast<double>(x) < to; ++x) {
            const auto left = static_cast<double>(x);
            shares[x] += std::min(to, left + 1) - std::max(from, left);
        }
    }
    return shares;
}

/// By how much the time up to any column is outside what is true up to that column's neighbours,
/// beyond the rounding of each share.
double worstExcess(std::span<const Portion> read, const std::vector<double>& truth) {
    constexpr double kRounding = 1.0 / 255;
    double worst = 0;
    double readSoFar = 0;
    double trueSoFar = 0;
    for (std::size_t x = 0; x < truth.size(); ++x) {
        readSoFar += static_cast<double>(read[x]) / kWholePortion;
        trueSoFar += truth[x];
        // Half a cell can move across each end of the sum.
        const double allowed = 0.5 + kRounding * static_cast<double>(x + 1);
        worst = std::max(worst, std::abs(readSoFar - trueSoFar) - allowed);
    }
    return worst;
}

ColumnGrid randomGrid(std::mt19937_64& random, Nanos end) {
    const Nanos length = std::max(Nanos(end.count() >> (random() % 18)), 5ns);
    const Nanos start = randomTime(random, end - length + 1ns);
    return {{start, start + length}, 100 + random() % 300};
}

} // namespace

class SharePyramidTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sharesAreThoseOfAPlainLoopAtEveryZoom() {
        std::mt19937_64 random(1);
        const ThreadIntervals intervals(burstyIntervals(random, 6000));
        const SharePyramid pyramid(intervals, intervals.back().end, shadeOf);
        QCOMPARE(pyramid.shades().size(), 3U);
        ColumnShares shares;
        for (int round = 0; round < 120; ++round) {
            const ColumnGrid grid = randomGrid(random, intervals.back().end);
            pyramid.read(grid, shares);
            for (std::size_t i = 0; i < shares.shades().size(); ++i) {
                const std::vector<double> truth = sharesByLoop(intervals, shares.shades()[i], grid);
                const std::span<const Portion> read = shares.sharesAt(i);
                QCOMPARE(worstExcess(read, truth), 0.0);
                for (std::size_t x = 1; x + 1 < truth.size(); ++x) {
                    const double nearby = truth[x - 1] + truth[x] + truth[x + 1];
                    QVERIFY(truth[x] < 1e-3 || read[x] > 0);
                    QVERIFY(nearby > 0 || read[x] <= 1);
                    QVERIFY(nearby < 3 - 1e-9 || std::abs(read[x] - kWholePortion) <= 2);
                }
            }
        }
    }

    void sparseLanesAreExact() {
        std::mt19937_64 random(2);
        const ThreadIntervals intervals(burstyIntervals(random, 60));
        const SharePyramid pyramid(intervals, intervals.back().end, shadeOf);
        ColumnShares shares;
        for (int round = 0; round < 60; ++round) {
            const ColumnGrid grid = randomGrid(random, intervals.back().end);
            pyramid.read(grid, shares);
            const std::vector<double> truth = sharesByLoop(intervals, shares.shades()[0], grid);
            for (std::size_t x = 0; x < truth.size(); ++x) {
                QVERIFY(std::abs(shares.sharesAt(0)[x] - truth[x] * kWholePortion) <= 60);
            }
        }
    }

    void aCrowdedLaneThatIsFivePerCentBusyReadsSo() {
        Column<CoreInterval> intervals;
        for (Nanos time = 0ns; time < 100ms; time += 1us) {
            intervals.append({time, time + 50ns});
        }
        const CoreIntervals lane(std::move(intervals));
        const SharePyramid pyramid(lane, 100ms, [](const CoreInterval&) { return Shade(); });
        ColumnShares shares;
        pyramid.read({{7ms, 93ms}, 777}, shares);
        for (const Portion share : shares.sharesAt(0)) {
            QVERIFY(std::abs(static_cast<double>(share) / kWholePortion - 0.05) < 0.005);
        }
    }

    void everyWideIntervalIsDistinctEvenBesideCrowds() {
        std::mt19937_64 random(3);
        const ThreadIntervals intervals(burstyIntervals(random, 6000));
        const SharePyramid pyramid(intervals, intervals.back().end, shadeOf);
        ColumnShares shares;
        int wideOnes = 0;
        for (int round = 0; round < 120; ++round) {
            const ColumnGrid grid = randomGrid(random, intervals.back().end);
            pyramid.read(grid, shares);
            for (std::size_t i = 0; i < intervals.size(); ++i) {
                const auto [first, end] = grid.columnsOf(intervals[i].range());
                if (end > first + 33) {
                    QCOMPARE(
                        std::ranges::count(shares.distinct(), i, &ColumnShares::Distinct::index),
                        1);
                    ++wideOnes;
                }
            }
        }
        QVERIFY(wideOnes > 100);
    }

    void spansOfNoLengthShowAndNeverOverflow() {
        Column<Span> spans;
        for (int i = 0; i < 40'000; ++i) {
            spans.append({5ms, 5ms});
        }
        const SharePyramid pyramid(spans, 1s, [](const Span&) { return Shade(); });
        ColumnShares shares;
        for (const TimeRange range : {TimeRange{0s, 1s}, TimeRange{5ms - 5ns, 5ms + 5ns}}) {
            pyramid.read({range, 100}, shares);
            QVERIFY(std::ranges::min(shares.sharesAt(0)) == 0);
            QVERIFY(std::ranges::max(shares.sharesAt(0)) > 0);
            QVERIFY(std::ranges::max(shares.sharesAt(0)) <= kWholePortion);
        }
    }
};

CORELANE_TEST(SharePyramidTest);
#include "share_pyramid_test.moc"
