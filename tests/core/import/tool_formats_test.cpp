#include "core/analysis/overview/summary.h"
#include "core/analysis/overview/task_use.h"
#include "core/analysis/overview/thermal.h"
#include "core/analysis/reports/tool_reports.h"
#include "tests/support/pasted_text.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

using namespace corelane;
using namespace corelane::test;

namespace {

std::shared_ptr<const Trace> loadMadeUp(const std::string& format) {
    return loadFiles({madeUpText(format)});
}

/// A line for each row.
QString cellsOf(const Table& table) {
    QString text;
    for (const Table::Row& row : table.rows) {
        QStringList cells;
        for (const Cell& cell : row.cells) {
            cells << qt(formatCell(cell));
        }
        text += cells.join('|') + '\n';
    }
    return text;
}

std::string dtraceStackOf(int depth, const std::string& root) {
    std::string text = "\n";
    for (int i = 1; i < depth; ++i) {
        text += "              app`work+0x1\n";
    }
    return text + "              app`" + root + "+0x1\n                1\n";
}

} // namespace

class ToolFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void dtraceRecordsEndAtTheirValues() {
        const auto trace = loadMadeUp("dtrace");
        QCOMPARE(folded(*trace), "[no stack] 3\n"
                                 "start;0x1000;made_up_call 100\n"
                                 "start;Timer::fire(int, bool);wake 20\n");
        QCOMPARE(summarize(*trace, {}).samples.count, 123U);
        QVERIFY(!trace->duration);
        QCOMPARE(hotFunctions(*trace, {}, {.kernelOnly = true}).rows.size(), 1U);
    }

    void dtraceStacksNeedNoIndent() {
        QCOMPARE(folded(*loadFiles({"a`f+0x1\na`main+0x2\n5\n"})), "main;f 5\n");
    }

    void dtraceKeysBecomeRoots() {
        const auto trace = loadFiles({"      501\n              a`f+0x1\n                2\n"
                                      "  my app   \n              a`g+0x1\n                3\n"
                                      "              a`h+0x1\n  last key            4\n"});
        QCOMPARE(folded(*trace), "501;f 2\nlast key;h 4\nmy app;g 3\n");
    }

    void onlyStacksThatMayBeCutAreFlagged() {
        const auto flagged = [](const std::string& text) {
            return noteCount(*loadFiles({text}), "truncated-stack");
        };
        QCOMPARE(flagged(dtraceStackOf(20, "loop") + dtraceStackOf(19, "loop")), 1U);
        QCOMPARE(flagged(dtraceStackOf(20, "thread_start")), 0U);
        QCOMPARE(flagged(dtraceStackOf(20, "loop") + dtraceStackOf(21, "loop")), 0U);
    }

    void hotKernelRowsAreKernelFunctions() {
        const auto trace = loadMadeUp("hotkernel");
        QCOMPARE(folded(*trace), "rest 9\nspin_up 1\n");
        const Table modules = hotFunctions(*trace, {}, {.byModule = true, .kernelOnly = true});
        VERIFY_CONTAINS(cellsOf(modules), "disk,v2");
    }

    void countedCallsAddUp() {
        QCOMPARE(cellsOf(callTotalsTable(*loadMadeUp("dtruss"), {})),
                 "open|500||2|1|100 µs|50.0 µs\n");
        QCOMPARE(cellsOf(callTotalsTable(*loadMadeUp("syscount"), {})),
                 "read|||5||15.0 µs|\n[unknown: 999]|||1||1.00 µs|\n");
        QCOMPARE(cellsOf(callTotalsTable(*loadMadeUp("strace-summary"), {})),
                 "read|||3|0|3.00 ms|\nopen|||2|1|1.00 ms|\n");
    }

    void powermetricsGivesTasksCountersAndPressure() {
        const auto trace = loadMadeUp("powermetrics");
        QCOMPARE(trace->duration, 3s);
        const std::vector<TaskUse> uses = taskUses(*trace, TimeRange::everything());
        QCOMPARE(uses.size(), 2U); // Neither the coalition nor the total.
        QCOMPARE(qt(trace->catalog.nameOf(uses[0].process)), "My App 2");
        QCOMPARE(uses[0].cpu, 600ms);
        QCOMPARE(uses[0].interruptWakeups.value(), 500.0);
        QCOMPARE(uses[0].energyImpact.value(), 30.0);
        QCOMPARE(uses[0].highestLatencyTier, std::nullopt);
        QCOMPARE(uses[1].highestLatencyTier, 5);
        QCOMPARE(summarize(*trace, {.range = {1s, 3s}}).processes.front().cpu, 350ms);

        const QString counters = cellsOf(powerReport(*trace, {})[1]);
        VERIFY_CONTAINS(counters, "P0-Cluster frequency|3000|3000|3000|MHz\n");
        VERIFY_CONTAINS(counters, "E-Cluster active|50|");
        VERIFY_CONTAINS(counters, "All wakeups|410|");
        QCOMPARE(qt(trace->catalog.labelOf(CoreId(1))), "CPU 1 (P)");
        QCOMPARE(thermalPeriods(*trace).size(), 2U);
        QCOMPARE(thermalPeriods(*trace)[1].range, (TimeRange{2s, 3s}));
    }

    void powermetricsKeepsAPauseBetweenRuns() {
        const auto trace =
            loadFiles({replaced(madeUpText("powermetrics"), "10:00:03", "10:01:03")});
        QCOMPARE(thermalPeriods(*trace)[1].range, (TimeRange{62s, 63s}));
    }

    void aPropertyListMayEndInASample() {
        const std::string& text = madeUpText("powermetrics plist");
        const auto whole = loadFiles({text});
        QCOMPARE(whole->duration, 2s);
        VERIFY_CONTAINS(cellsOf(powerReport(*whole, {})[0]), "500|A & B|500 ms|1000|");
        VERIFY_CONTAINS(cellsOf(powerReport(*whole, {})[1]), "GPU frequency|400|");

        const auto cut = loadFiles({text.substr(0, text.size() - 50)});
        QCOMPARE(cut->duration, 1s);
        QCOMPARE(noteCount(*cut, "cut-off"), 1U);
    }

    void sampleCountsAreInclusive() {
        const auto trace = loadMadeUp("sample");
        QCOMPARE(foldedWallClock(*trace), "main;work(int) 8\nmain;work(int);App+0x30 2\nwait 10\n");
        QCOMPARE(qt(trace->catalog.labelOf(threadWith(*trace, 7))), "Main Thread (App)");
        QCOMPARE(qt(trace->catalog.nameOf(threadWith(*trace, 8))), "worker");
        QCOMPARE(noteCount(*trace, "waiting-not-marked"), 1U);
        QVERIFY(!summarize(*trace, {}).processes.front().cpu);
    }

    void spindumpKeepsWaitingApart() {
        const auto trace = loadMadeUp("spindump");
        QCOMPARE(folded(*trace), "main;work 1\n");
        QCOMPARE(foldedWaits(*trace),
                 "<truncated backtrace>;idle 4\nmain 1\nmain;wait;kernel.release.t0000+0x10 2\n");
        QCOMPARE(summarize(*trace, {.range = {2500ms, 5s}}).samples.count, 4U);
        QCOMPARE(summarize(*trace, {}).processes.front().cpu, 1250ms);
    }

    void aSuppressedProcessIsInAppNapFromThatStep() {
        const auto trace = loadMadeUp("spindump");
        const std::vector<PolicySpan>& app = trace->policies[findProcess(*trace, Pid{500})];
        QCOMPARE(app.size(), 2U);
        QVERIFY(!app[0].policy.napping && app[1].policy.napping);
        QCOMPARE(app[1].range, (TimeRange{2s, 4s}));
        const std::vector<PolicySpan>& daemon = trace->policies[findProcess(*trace, Pid{501})];
        QCOMPARE(daemon.at(0).policy, (Policy{.background = true}));
    }

    void totalsKeepTheFilesOwnValues() {
        QCOMPARE(folded(*loadMadeUp("deep-copy")), "main;rest 499.5\nmain;work() 1000\n");
        QCOMPARE(folded(*loadMadeUp("folded")), "main;do work 5\nmain;rest 10\n");
        QCOMPARE(folded(*loadFiles({"a;b 0.25\na;c 10\n"})), "a;b 0.25\na;c 10\n");
        QCOMPARE(folded(*loadMadeUp("bpftrace")), "idle 2\nmy app;0x1000;entry;do_work 5\n");
    }

    void differentialStacksAreTwoRuns() {
        const std::string text = "a;b 1 2\na;c 3 0\n";
        QCOMPARE(folded(*loadFiles({text}, {.run = 1})), "a;b 1\na;c 3\n");
        QCOMPARE(folded(*loadFiles({text})), "a;b 2\n");
        QCOMPARE(folded(*loadFiles({"a;worker 1 2\na;c 3\n"})), "a;c 3\na;worker 1 2\n");
    }

    void offCpuTimeIsWaiting() {
        const auto trace = loadMadeUp("bcc");
        QCOMPARE(foldedWaits(*trace), "read;schedule 2000000000000\nsleeper;schedule 7000\n");
        QCOMPARE(folded(*trace), "");
        QCOMPARE(qt(trace->catalog.labelOf(findProcess(*trace, Pid{500}))), "my app (500)");
    }

    void execsnoopListsEachAttempt() {
        QCOMPARE(cellsOf(launchesReport(*loadMadeUp("execsnoop"), {}).front()),
                 "0.500000 s|20|1|my shell|0|/bin/sh -c  true\n1.250000 s|21|20|gone|-2|\n");
    }

    void spansKeepEveryNanosecond() {
        const auto trace = loadMadeUp("otlp");
        const SpanTrack& track = trace->tracks[TrackId(0)];
        QCOMPARE(track.lanes.at(0).intervals()[0].range(), (TimeRange{0ms, 300ms}));
        QCOMPARE(track.lanes.at(1).intervals()[0].range(), (TimeRange{100ms + 1ns, 200ms}));
        VERIFY_CONTAINS(inspected(*trace, SpanMoment{TrackId(0), 0, 0}), "user = 7");
        VERIFY_CONTAINS(inspected(*trace, SpanMoment{TrackId(0), 1, 0}), "Error");
    }

    void twoProfilesAreNeverAdded() {
        const auto trace = loadFiles({"a;b 1\n", "a;b 2\n"});
        QCOMPARE(folded(*trace), "a;b 1\n");
        VERIFY_CONTAINS(noteText(*trace, "superseded-file"), "2.xml");
    }

    void skippedLinesAreCountedAndShown() {
        const auto trace = loadFiles({madeUpText("folded") + "# a comment\nnot a stack\n"});
        QCOMPARE(noteCount(*trace, "skipped-line"), 1U);
        VERIFY_CONTAINS(noteText(*trace, "skipped-line"), "line 5");
    }

    void pastingChangesNothing() {
        for (const auto& [format, text] : madeUpToolTexts()) {
            const auto trace = loadFiles({text});
            QCOMPARE(qt(trace->tables.at(0).name), qt(format).section(' ', 0, 0));
            QCOMPARE(noteText(*trace, "skipped-line"), "");
            for (const auto& [change, pasted] : pastedForms(text)) {
                QVERIFY2(toolFingerprint(*loadFiles({pasted})) == toolFingerprint(*trace),
                         qPrintable(qt(format) + ": " + qt(change)));
            }
        }
    }

    void aFileCutAnywhereLoadsOrIsRefusedByName() {
        constexpr std::size_t kStride = 13;
        for (const auto& entry : madeUpToolTexts()) {
            const std::string& text = entry.second;
            for (std::size_t size = 1; size < text.size(); size += kStride) {
                const QString error =
                    errorOf([&] { toolFingerprint(*loadFiles({text.substr(0, size)})); });
                QVERIFY2(error == "no error" || error.contains("1.xml: "), qPrintable(error));
            }
        }
    }

    void lookalikesAreRefused_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("seeming");
        const QString prose = "text that begins";
        QTest::newRow("a list") << "apples 3\npears 12\n" << prose;
        QTest::newRow("prose") << "It failed; see page 3\nThen again; on day 4\n" << prose;
        QTest::newRow("a table") << "name;size\nmain;12\n" << prose;
        QTest::newRow("a log") << "server 12 error: disk full\nserver 13 warning: slow\n" << prose;
        QTest::newRow("a backtrace")
            << "    frame #0: 0x1000 app`main + 4\n    frame #1: 0x2000 dyld`start + 8\n"
            << prose;
        QTest::newRow("ftrace")
            << " app-12 [000] d..3 5.000001: sched_switch: prev_comm=app prev_pid=12\n"
            << "ftrace";
        QTest::newRow("Chrome") << "[{\"ph\":\"X\",\"ts\":1}]"
                                << "Chrome trace events";
        QTest::newRow("perf.data") << "PERFILE2"
                                   << "`perf script` turns";
    }

    void lookalikesAreRefused() {
        QFETCH(QString, text);
        QFETCH(QString, seeming);
        const QString error = errorOf([&] { loadFiles({text.toStdString()}); });
        VERIFY_CONTAINS(error, seeming);
        VERIFY_CONTAINS(error, "spindump");
    }
};

CORELANE_TEST(ToolFormatsTest);
#include "tool_formats_test.moc"
