#include "core/base/column.h"
#include "core/base/text.h"
#include "core/base/workers.h"
#include "tests/support/test.h"

#include <atomic>
#include <numeric>
#include <random>

using namespace corelane;
using test::qt;

class BaseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void formatsTimes() {
        QCOMPARE(qt(formatDuration(2500ms)), "2.50 s");
        QCOMPARE(qt(formatDuration(146'599'531ns)), "147 ms");
        QCOMPARE(qt(formatDuration(17'125ns)), "17.1 µs");
        QCOMPARE(qt(formatDuration(875ns)), "875 ns");
        QCOMPARE(qt(formatRange({2s, 4500ms})), "2.000 s to 4.500 s");
        QCOMPARE(qt(formatRange({2s, 2s + 30us})), "2.000000 s to 2.000030 s");
    }

    void parsesTimesOnlyWithAUnit() {
        QVERIFY(parseTime("1.5s") == 1500ms);
        QVERIFY(parseTime("200ms") == 200ms);
        QVERIFY(parseTime(".25us") == 250ns);
        QVERIFY(parseTime("0") == 0ns);
        for (const char* bad : {"", "15", "s", "-1s", "1,5s", "1.5 hours", "99999999999s"}) {
            QVERIFY2(!parseTime(bad), bad);
        }
    }

    void neverRoundsAShareToAllOrNothing() {
        QCOMPARE(qt(formatPercent(0)), "0 %");
        QCOMPARE(qt(formatPercent(0.001)), "<1 %");
        QCOMPARE(qt(formatPercent(0.999)), ">99 %");
        QCOMPARE(qt(formatPercent(1)), "100 %");
    }

    void printableTextHasNoControlsOrBrokenSequences() {
        QCOMPARE(qt(printable("café 🙂")), "café 🙂");
        QCOMPARE(qt(printable("a\tb\x1B[2J\xC2\x9B")), "a b�[2J�");
        QCOMPARE(qt(printable("\xFF\xE2\x82")), "��");
    }

    void columnBehavesLikeAVectorAcrossChunks() {
        std::mt19937 random(1);
        Column<unsigned> column;
        std::vector<unsigned> expected;
        for (const std::size_t keep : {9000U, 8192U, 4097U, 0U}) {
            for (int i = 0; i < 10'000; ++i) {
                column.append(expected.emplace_back(random()));
            }
            column.sort(std::less<>());
            std::ranges::sort(expected);
            QVERIFY(std::equal(column.begin(), column.end(), expected.begin(), expected.end()));
            column.truncate(keep);
            expected.resize(keep);
        }
    }

    void pipelineConsumesInOrder() {
        constexpr unsigned kWorkers = 5;
        std::array<int, kWorkers> held{};
        int next = 0;
        std::vector<int> consumed;
        runPipeline({[&](std::size_t worker) { return (held[worker] = next++) < 500; },
                     [&](std::size_t worker) { held[worker] += 1000; },
                     [&](std::size_t worker) {
                         consumed.push_back(held[worker]);
                     }},
                    kWorkers);
        std::vector<int> expected(500);
        std::iota(expected.begin(), expected.end(), 1000);
        QCOMPARE(consumed, expected);
    }

    void anExceptionStopsAnEndlessPipeline() {
        std::atomic<int> count = 0;
        const auto failLater = [&count](std::size_t) {
            if (++count == 50) {
                throw std::range_error("stop");
            }
        };
        QVERIFY_THROWS_EXCEPTION(std::range_error,
                                 runPipeline({[](std::size_t) { return true; }, failLater,
                                              [](std::size_t) {
                                              }},
                                             4));
        count = 0;
        QVERIFY_THROWS_EXCEPTION(std::range_error, parallelFor(1000, 4, failLater));
    }
};

CORELANE_TEST(BaseTest);
#include "base_test.moc"
