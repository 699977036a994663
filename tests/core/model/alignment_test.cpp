#include "core/analysis/overview/summary.h"
#include "core/model/clock.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

using namespace corelane;
using namespace corelane::test;

namespace {

/// One second that starts at 09:00:00 UTC, as the made-up strace and spans do.
std::string contentsStarting(const std::string& time) {
    return "<trace-toc><run number='1'><info><summary><start-date>2026-01-01T" + time +
           "+01:00</start-date><duration>1.0</duration></summary></info></run></trace-toc>";
}

const std::string& spans() {
    return madeUpToolTexts().at("otlp");
}

TimeRange firstRangeOf(const Trace& trace, SpanKind kind) {
    return spansOf(trace, kind).at(0).range();
}

} // namespace

class AlignmentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wallTimesAreReadInEachSpelling() {
        for (const char* text : {"2026-01-01T09:00:00Z", "2026-01-01T10:00:00.000+01:00",
                                 "2026-01-01 03:30:00 -0530", "Thu Jan  1 18:00:00 2026 +0900"}) {
            QCOMPARE(parseWallTime(text), 1767258000s);
        }
        for (const char* text :
             {"", "2026-01-01 09:00:00", "2026-02-30T09:00:00Z", "a b c d e f"}) {
            QVERIFY(!parseWallTime(text));
        }
    }

    void wallClocksLineUpWithARecording() {
        const auto trace = loadFiles({spans(), contentsStarting("09:59:59.900")});
        QCOMPARE(firstRangeOf(*trace, SpanKind::Request), (TimeRange{200ms, 500ms}));
        QCOMPARE(trace->duration, 1s);
    }

    void theOffsetMovesTheOtherFile() {
        const auto trace = loadFiles({spans(), contentsStarting("10:00:00")}, {.offset = -50ms});
        QCOMPARE(firstRangeOf(*trace, SpanKind::Request), (TimeRange{50ms, 350ms}));
    }

    void whatLiesOutsideTheRecordingIsCounted() {
        const auto trace = loadFiles({spans(), contentsStarting("10:00:00.350")});
        QCOMPARE(firstRangeOf(*trace, SpanKind::Request), (TimeRange{0ms, 50ms}));
        QVERIFY(spansOf(*trace, SpanKind::Request).at(0).lacksStart);
        QCOMPARE(noteCount(*trace, "outside-recording"), 1U);
    }

    void toolsLineUpWithEachOther() {
        const auto trace = loadFiles({spans(), madeUpToolTexts().at("strace")});
        QCOMPARE(firstRangeOf(*trace, SpanKind::Call).start, 0ms);
        QCOMPARE(firstRangeOf(*trace, SpanKind::Request), (TimeRange{100ms, 400ms}));
    }

    void aTimeOfDayFitsInAnyZone() {
        const auto trace = loadFiles({spans(), "7 14:45:00.300000 sync() = 0 <0.100000>\n"});
        QCOMPARE(firstRangeOf(*trace, SpanKind::Call), (TimeRange{200ms, 300ms}));
        QCOMPARE(noteCount(*trace, "aligned-without-date"), 1U);
    }

    void unrelatedClocksStartTogetherWithAWarning() {
        const auto trace =
            loadFiles({madeUpToolTexts().at("perf-script"), spans()}, {.offset = 1ms});
        QCOMPARE(firstRangeOf(*trace, SpanKind::Request).start, 1ms);
        QCOMPARE(noteCount(*trace, "not-aligned"), 1U);
    }

    void filesFromDifferentDaysAreNotMerged() {
        VERIFY_CONTAINS(errorOf([] {
                            loadFiles({spans(), "1767358000.000000 sync() = 0\n"});
                        }),
                        "Open them one at a time");
    }

    void anOffsetThatMovesNothingIsPointedOut() {
        QCOMPARE(noteCount(*loadFiles({spans()}, {.offset = 1s}), "unused-offset"), 1U);
    }

    void aRangeDoesNotHideStacksWithoutTimes() {
        const auto trace = loadFiles({spans(), "a;b 5\n"});
        QCOMPARE(summarize(*trace, {.range = {100ms, 200ms}}).samples.count, 5U);
        QCOMPARE(noteCount(*trace, "untimed-samples"), 1U);
    }
};

CORELANE_TEST(AlignmentTest);
#include "alignment_test.moc"
