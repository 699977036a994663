#include "core/analysis/reports/intervals.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/timeline/meanwhile.h"
#include "core/analysis/transitions/before_and_after.h"
#include "core/base/text.h"
#include "core/demo/demo.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/sql.h"
#include "tests/support/tool_text.h"

using namespace corelane;
using namespace corelane::test;

namespace {

QStringList transitionsIn(const Trace& trace) {
    QStringList lines;
    for (const Transition& change : stateHistoryOf(trace).transitions) {
        lines << qt(formatTime(change.time) + " " + describeTransition(change) + ", " +
                    std::string(nameOf(change.certainty)));
    }
    return lines;
}

QStringList stripIn(const Trace& trace, int pid) {
    QStringList lines;
    const StateHistory history = stateHistoryOf(trace);
    for (const StateSpan& span : history.stripOf(findProcess(trace, Pid{pid}))) {
        lines << qt(formatRange(span.range) + " " + span.name + ", " +
                    std::string(nameOf(span.certainty)));
    }
    return lines;
}

QString cellsOf(const Table& table) {
    QString text;
    for (const Table::Row& row : table.rows) {
        for (const Cell& cell : row.cells) {
            text += qt(formatCell(cell)) + '|';
        }
    }
    return text;
}

} // namespace

class TransitionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNapChangesStatePriorityAndCores() {
        const Folder folder;
        const auto trace = load(demo::writeDemo(folder.path()));
        QCOMPARE(transitionsIn(*trace),
                 QStringList({"2.000 s App Nap: awake → napping, inferred",
                              "2.000 s Priority: 31 → 4, recorded",
                              "2.000 s Cores: mostly P cores → E cores, recorded",
                              "4.500 s App Nap: napping → awake, inferred",
                              "4.500 s Priority: 4 → 31, recorded",
                              "4.500 s Cores: E cores → mostly P cores, recorded"}));
        QCOMPARE(stripIn(*trace, 7412).at(1), "2.000 s to 4.500 s App Nap, inferred");
        QCOMPARE(queried(*trace, "SELECT count(*) FROM transitions"), "6");

        const Report report = beforeAndAfter(trace, stateHistoryOf(*trace).transitions.front());
        VERIFY_CONTAINS(cellsOf(report[0]), "Cores used|11.98|4.00|Ran on|P 67 % · E 33 %|");
        VERIFY_CONTAINS(cellsOf(report[0]), "Priority|31|4|");
        QCOMPARE(report[1].rows.size(), 8);
        VERIFY_CONTAINS(qt(report[2].caption), "The same frames");
    }

    void briefChangesOfPriorityOrCoreAreNoTransitions() {
        std::vector<StateRow> rows;
        for (int i = 0; i < 40; ++i) {
            const bool dips = i % 8 == 7;
            rows.push_back({workerThread(),
                            {i * 50ms, (i + 1) * 50ms},
                            "Running",
                            core(dips ? 0 : 4),
                            dips ? 4 : 31});
        }
        QCOMPARE(transitionsIn(*loadTables({threadStates(rows)})), QStringList());
    }

    void aLastingChangeIsDatedExactlyAndItsFramesAreCompared() {
        const Nanos edge = 1'013'400us;
        std::vector<SampleRow> samples;
        for (Nanos time = 1ms; time < 2s; time += 2ms) {
            samples.push_back(
                {time, stack({time < edge ? "draw" : "index", "main"}), workerThread()});
        }
        const auto trace =
            loadTables({threadStates({{workerThread(), {0ms, edge}, "Running", core(4), 47},
                                      {workerThread(), {edge, 2s}, "Running", core(4), 20}}),
                        timeProfile(samples)});
        const std::vector<Transition> all = stateHistoryOf(*trace).transitions;
        QCOMPARE(all.size(), 1);
        QCOMPARE(all.front().time, edge);
        QCOMPARE(qt(describeTransition(all.front())), "Priority: 47 → 20");
        const QString functions = cellsOf(beforeAndAfter(trace, all.front()).back());
        VERIFY_CONTAINS(functions, "draw|100");
        VERIFY_CONTAINS(functions, "index|0");
    }

    void aNapThatWasUnderWayIsAStateAndNoTransition() {
        const auto trace = loadTables({activityMonitor({{{0s, 1s}, true},
                                                        {{1s, 2s}, true},
                                                        {{0s, 1s}, false, 0s, 600},
                                                        {{1s, 2s}, true, 0s, 600}})});
        QCOMPARE(stripIn(*trace, kAppPid), QStringList{"0.000 s to 2.000 s App Nap, recorded"});
        QCOMPARE(stripIn(*trace, 600).front(), "0.000 s to 1.000 s Not napping, recorded");
        QCOMPARE(transitionsIn(*trace), QStringList{"1.000 s App Nap: awake → napping, recorded"});
    }

    void aSpindumpGivesNapsBackgroundAndSuspension() {
        const std::string text = madeUpText("spindump");
        const auto withNote = [&text](const std::string& count) {
            return loadFiles({replaced(
                text, "(suspended)\n",
                "(suspended)\nNum samples:      4 (1-4)\nNote:             Suspended for " + count +
                    " samples\n")});
        };
        const auto whole = withNote("4");
        QCOMPARE(stripIn(*whole, 500), QStringList({"0.000 s to 2.000 s Normal, recorded",
                                                    "2.000 s to 4.000 s App Nap, recorded"}));
        QCOMPARE(stripIn(*whole, 501), QStringList{"0.000 s to 4.000 s Suspended, recorded"});

        const auto partly = withNote("2");
        QCOMPARE(stripIn(*partly, 501), QStringList{"0.000 s to 4.000 s Background, recorded"});
        QCOMPARE(noteCount(*partly, "partly-suspended"), 1);
    }

    void aProcessIsSuspendedUntilItsLastSuspensionEnds() {
        constexpr std::uint32_t kSuspend = 0x01210000;
        constexpr std::uint32_t kResume = 0x01210004;
        MadeUpCapture capture;
        capture.at(0s, 0, kIdleTid)
            .leaveIdleFor(kDaemonTid)
            .at(0s, 2, kIdleTid + 2)
            .leaveIdleFor(kMainTid)
            .block();
        capture.at(1s, 0, kDaemonTid)
            .log(kSuspend, {kAppPid, kMainTid, 0})
            .at(2s)
            .log(kSuspend, {kAppPid, kMainTid, 1});
        capture.at(3s)
            .log(kResume, {kAppPid, kMainTid, 2})
            .at(4s)
            .log(kResume, {kAppPid, kMainTid, 1})
            .at(5s)
            .block();
        const auto trace = capture.load();
        QVERIFY(stripIn(*trace, kAppPid).contains("1.000 s to 4.000 s Suspended, recorded"));
        QCOMPARE(transitionsIn(*trace),
                 QStringList({"1.000 s Life cycle: Running → Suspended, recorded",
                              "4.000 s Life cycle: Suspended → Running, recorded"}));
    }

    void whoPreemptedWhomHasBothPriorities() {
        MadeUpCapture capture;
        capture.at(0ms, 2, kIdleTid + 2)
            .leaveIdleFor(kMainTid)
            .at(3ms)
            .switchTo(kDaemonTid, {0x1, 0x4}, 47)
            .at(4ms)
            .switchTo(kMainTid, {})
            .at(5ms)
            .block();
        const Table pairs = preemptionsReport(*capture.load(), {}).at(1);
        QCOMPARE(formatCell(pairs.cellOf(pairs.rows.at(0), "priority")), "31");
        QCOMPARE(formatCell(pairs.cellOf(pairs.rows.at(0), "by_priority")), "47");
    }

    void aSlowSignpostIsToldByWhatLiesInsideIt() {
        const auto trace = loadTables({signpostIntervalTable({{"Scroll", {0ms, 10ms}},
                                                              {"Scroll", {20ms, 30ms}},
                                                              {"Scroll", {100ms, 200ms}},
                                                              {"Layout", {1ms, 3ms}},
                                                              {"Layout", {21ms, 23ms}},
                                                              {"Layout", {110ms, 190ms}},
                                                              {"Gesture", {100ms, 200ms}}})});
        const Moment slowest = signpostIntervals(*trace, {}).at("Scroll").back().moment.value();
        const QString text = qt(join(describeMeanwhile(*trace, slowest), " "));
        VERIFY_CONTAINS(text, "10.0 times the median of 3");
        VERIFY_CONTAINS(text, "Layout took 80.0 ms of it, in 1 interval. The longest was 80.0 ms; "
                              "the usual one is 2.00 ms.");
        VERIFY_CONTAINS(text, "account for 80 % of it");
        VERIFY_CONTAINS(text, "cannot show what the code did");
        QVERIFY(!text.contains("Gesture"));
    }
};

CORELANE_TEST(TransitionsTest);
#include "transitions_test.moc"
