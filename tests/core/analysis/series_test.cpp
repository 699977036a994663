#include "core/analysis/findings/series.h"
#include "tests/support/test.h"

#include <numeric>
#include <random>

using namespace corelane;

class SeriesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void meansAgreeWithPlainBinsAfterClearing() {
        constexpr int kBins = 60;
        std::minstd_rand random(1);
        const auto below = [&random](int limit) {
            return static_cast<int>(random() % static_cast<unsigned>(limit));
        };
        for (int round = 0; round < 300; ++round) {
            std::vector<double> bins(kBins);
            Series series(5ms);
            for (int first = 5, end = first + 1 + below(9); end < kBins - 5;
                 first = std::exchange(end, end + 1 + below(9))) {
                std::fill(bins.begin() + first, bins.begin() + end, below(3));
                series.extendTo(end * 1ms, bins[static_cast<std::size_t>(first)]);
            }
            std::vector<TimeRange> cleared;
            for (int count = below(5); count > 0; --count) {
                const int first = below(kBins - 15);
                const int end = first + below(15);
                std::fill(bins.begin() + first, bins.begin() + end, 0);
                cleared.push_back({first * 1ms, end * 1ms});
            }
            series.clear(cleared);
            const int first = below(kBins / 2);
            const int length = 1 + below(kBins / 2);
            const double sum =
                std::accumulate(bins.begin() + first, bins.begin() + first + length, 0.0);
            QVERIFY(std::abs(series.mean({first * 1ms, (first + length) * 1ms}) - sum / length) <
                    1e-9);
        }
    }

    void aBriefRiseShowsInADay() {
        Series series(0ns);
        series.extendTo(12h, 0);
        series.extendTo(12h + 100ms, 1);
        series.extendTo(12h + 110ms, 0);
        series.extendTo(12h + 250ms, 1);
        series.extendTo(18h, 0.1);
        series.extendTo(18h + 199ms, 1);
        series.extendTo(24h, 0);
        QCOMPARE(series.rises({0.2, 200ms, 100ms}), (std::vector<TimeRange>{{12h, 12h + 250ms}}));
    }

    void eventsBecomeARate() {
        const std::vector<Nanos> times{1100us, 1900us, 4ms};
        const Series rate = Series::rateOf(times);
        QCOMPARE(rate.mean({1ms, 2ms}), 2000.0);
        QCOMPARE(rate.mean({0ms, 10ms}), 300.0);
    }
};

CORELANE_TEST(SeriesTest);
#include "series_test.moc"
