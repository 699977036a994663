#include "core/model/schedule/lane.h"
#include "tests/support/test.h"

#include <random>

using namespace corelane;

namespace {

Nanos randomTime(std::mt19937& random, Nanos limit) {
    return Nanos(random() % static_cast<std::uint64_t>(limit.count()));
}

/// Mostly short intervals, some long ones, and gaps.
Column<ThreadInterval> randomIntervals(std::mt19937& random, std::size_t count) {
    Column<ThreadInterval> intervals;
    Nanos time = randomTime(random, 50ns);
    for (std::size_t i = 0; i < count; ++i) {
        ThreadInterval interval;
        interval.start = time + (random() % 3 == 0 ? randomTime(random, 40ns) : 0ns);
        interval.end =
            interval.start + 1ns + randomTime(random, random() % 50 == 0 ? 2000ns : 20ns);
        interval.state = static_cast<ThreadState>(random() % kThreadStateCount);
        interval.tier = static_cast<CoreTier>(random() % kCoreTierCount);
        intervals.append(interval);
        time = interval.end;
    }
    return intervals;
}

ThreadLane::Shares sharesByLoop(const ThreadLane& lane, TimeRange range) {
    ThreadLane::Shares shares{};
    for (const ThreadInterval& interval : lane.intervals()) {
        shares[ThreadClassifier()(interval)] += interval.range().clippedTo(range).length();
    }
    return shares;
}

std::optional<std::size_t> longestByLoop(const ThreadLane& lane, TimeRange range) {
    std::optional<std::size_t> longest;
    Nanos length = 0ns;
    for (std::size_t i = 0; i < lane.intervals().size(); ++i) {
        if (const Nanos inside = lane.intervals()[i].range().clippedTo(range).length();
            inside > length) {
            length = inside;
            longest = i;
        }
    }
    return longest;
}

} // namespace

class LaneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void queriesAgreeWithAPlainLoop_data() {
        QTest::addColumn<unsigned>("count");
        for (const unsigned count : {0, 1, 2, 31, 32, 33, 64, 65, 700, 4500}) {
            QTest::addRow("%u intervals", count) << count;
        }
    }

    void queriesAgreeWithAPlainLoop() {
        QFETCH(unsigned, count);
        std::mt19937 random(count);
        const ThreadLane lane(ThreadIntervals(randomIntervals(random, count)));
        const Nanos limit = (lane.empty() ? 0ns : lane.intervals().back().end) + 100ns;

        for (int i = 0; i < 150; ++i) {
            const Nanos start = randomTime(random, limit);
            const TimeRange range{start, start + randomTime(random, i % 2 == 0 ? limit : 60ns)};
            QVERIFY(lane.shares(range) == sharesByLoop(lane, range));
            QCOMPARE(lane.longestIn(range), longestByLoop(lane, range));
            QCOMPARE(lane.indexAt(start), longestByLoop(lane, {start, start + 1ns}));
        }

        for (const std::size_t buckets : {3U, 120U}) {
            std::vector<Nanos> edges(buckets + 1);
            std::ranges::generate(edges, [&] { return randomTime(random, limit); });
            std::ranges::sort(edges);
            std::size_t agreeing = 0;
            lane.forEachBucket(edges, [&](std::size_t i, const ThreadLane::Shares& shares) {
                agreeing += shares == sharesByLoop(lane, {edges[i], edges[i + 1]}) ? 1 : 0;
            });
            QCOMPARE(agreeing, buckets);
        }
    }

    void tidyingSortsDropsRepeatsAndCutsOverlaps() {
        Column<CoreInterval> intervals;
        for (const TimeRange range : std::initializer_list<TimeRange>{
                 {30ns, 40ns}, {0ns, 15ns}, {10ns, 20ns}, {30ns, 40ns}, {25ns, 25ns}}) {
            intervals.append({range.start, range.end});
        }
        QCOMPARE(tidyIntervals(intervals), 1U);
        QCOMPARE(intervals.size(), 3U);
        QCOMPARE(intervals[0].range(), (TimeRange{0ns, 10ns}));
        QCOMPARE(intervals[1].range(), (TimeRange{10ns, 20ns}));
        QCOMPARE(intervals[2].range(), (TimeRange{30ns, 40ns}));
    }
};

CORELANE_TEST(LaneTest);
#include "lane_test.moc"
