#include "core/base/text.h"
#include "core/query/folded_stack.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/sql.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"
#include "tests/support/verdicts.h"

#include <fmt/format.h>

using namespace corelane;
using namespace corelane::test;

namespace {

std::string reportOfLimit(const std::string& event, const std::string& line) {
    std::string report = replaced(madeUpText("resource-report"), "wakeups\n", event + "\n");
    const std::size_t start = report.find("Wakeups:");
    return report.replace(start, report.find('\n', start) - start, line);
}

std::string hangReportFrom(std::string_view start, std::string_view end = {}) {
    const std::string report = madeUpHangReport();
    const std::size_t first = report.find(start);
    return report.substr(first, end.empty() ? std::string::npos : report.find(end) - first);
}

std::string treeOf(const std::vector<std::pair<std::string, std::uint64_t>>& rootFirst) {
    std::string json;
    for (auto frame = rootFirst.rbegin(); frame != rootFirst.rend(); ++frame) {
        json = fmt::format(
            R"({{"binaryName":"{}","offsetIntoBinaryTextSegment":{},"address":{},"sampleCount":1,"subFrames":[{}]}})",
            frame->first, frame->second, 0x1'0000'0010, json);
    }
    return R"({"callStackPerThread":true,"callStacks":[{"callStackRootFrames":[)" + json + "]}]}";
}

} // namespace

/// The reports that the system writes by itself, and excerpts of them. All are made up.
class SystemReportsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aResourceReportGivesItsFindingAndItsStacks_data() {
        QTest::addColumn<QByteArray>("report");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("title");
        const auto add = [](const char* name, const std::string& report, const char* kind,
                            const char* title) {
            QTest::newRow(name) << QByteArray::fromStdString(report) << kind << title;
        };
        const char* const woke = "Kettle woke 306 times a second for 147 s";
        add("wakeups", madeUpText("resource-report"), "wakeups", woke);
        add(".ips", "{\"bug_type\":\"142\"}\n" + madeUpText("resource-report"), "wakeups", woke);
        add("no pid", replaced(madeUpText("resource-report"), " [410]", ""), "wakeups", woke);
        add("cpu",
            reportOfLimit("cpu usage", "CPU: 90 seconds cpu time over 100 seconds (90% cpu "
                                       "average), exceeding limit of 50% cpu"),
            "cpu-limit", "Kettle used 90 s of CPU time in 100 s");
        add("writes",
            reportOfLimit(
                "disk writes",
                "Writes: 2147.50 MB of file backed memory dirtied over 500 seconds (4295.00 KB per "
                "second average), exceeding limit of 24.86 KB per second"),
            "disk-writes", "Kettle wrote 2147.50 MB to files in 500 s");
    }

    void aResourceReportGivesItsFindingAndItsStacks() {
        QFETCH(QByteArray, report);
        QFETCH(QString, kind);
        QFETCH(QString, title);
        const auto loaded = loadFiles({report.toStdString()});
        for (const auto& trace : {loaded, loadFiles({savedBytes(*loaded)})}) {
            QCOMPARE(folded(*trace), "main;poll_lid 8\nmain;redraw 2\n");
            const Diagnosis diagnosis = diagnose(*trace, {});
            QCOMPARE(kindsIn(diagnosis.findings), kind);
            QCOMPARE(qt(diagnosis.findings[0].title), title);
            QCOMPARE(diagnosis.findings[0].certainty, Certainty::Recorded);
            QCOMPARE(qt(foldStack(trace->catalog, diagnosis.findings[0].stack)), "main;poll_lid");
            QCOMPARE(kindsNotSettledOnce(diagnosis), "");
        }
    }

    void microstackshotsWithoutALimitAreOnlyStacks() {
        const auto trace = loadFiles({reportOfLimit("powerstats", "Duration: 10s")});
        QCOMPARE(folded(*trace), "main;poll_lid 8\nmain;redraw 2\n");
        QCOMPARE(kindsIn(diagnose(*trace, {}).findings), "");
    }

    void aFolderOfReportsOpensAsRuns() {
        std::string other = madeUpText("resource-report");
        while (contains(other, "Kettle")) {
            other = replaced(other, "Kettle", "Stove");
        }
        const std::vector<std::string> reports{madeUpHangReport(), other, madeUpText("metrickit")};
        QStringList titles;
        for (const int run : {1, 2, 3}) {
            const auto trace = loadFiles(reports, {.run = run});
            QCOMPARE(trace->runs.size(), 3U);
            titles << qt(diagnose(*trace, {}).findings.at(0).title);
        }
        QCOMPARE(titles, (QStringList{"Kettle did not respond for 40.0 s",
                                      "Stove woke 306 times a second for 147 s",
                                      "The program used 90.0 s of CPU time in 100 s"}));
    }

    void metricKitHasEitherEndOfAStackAtTheRoot() {
        const QString expected = "dyld+0x10;App+0x10 1\n";
        QCOMPARE(folded(*loadFiles({madeUpText("metrickit")})),
                 "Kettle+0x1028 2\nKettle+0x1028;Kettle+0x200c 8\n");
        QCOMPARE(foldedWallClock(*loadFiles({treeOf({{"dyld", 16}, {"App", 16}})})), expected);
        QCOMPARE(foldedWallClock(*loadFiles({treeOf({{"App", 16}, {"dyld", 16}})})), expected);
        // The offset may be the image's own address.
        QCOMPARE(foldedWallClock(*loadFiles({treeOf({{"dyld", 16}, {"App", 0x1'0000'0000}})})),
                 expected);
        const std::vector<std::pair<std::string, std::uint64_t>> deep(400, {"App", 16});
        QCOMPARE(foldedWallClock(*loadFiles({treeOf(deep)})).count("App"), 400);
    }

    void aFrameWithAnUnreadableOffsetStaysAnAddress() {
        const auto trace = loadFiles({replaced(madeUpText("metrickit"), "8204", "\"n/a\"")});
        VERIFY_CONTAINS(folded(*trace), "Kettle+0x1028;0x10000200c 8");
        QCOMPARE(noteCount(*trace, "malformed-row"), 1U);
    }

    void eachDiagnosticOfAPayloadIsARun() {
        const std::string tree = R"([{"callStackTree":)" + treeOf({{"App", 16}});
        const std::string payload =
            R"({"crashDiagnostics":)" + tree + R"(}],"hangDiagnostics":)" + tree +
            R"(,"diagnosticMetaData":{"hangDuration":"2500 ms","pid":7,"bundleIdentifier":"a.b"}}]})";
        VERIFY_CONTAINS(findingsOfKind(*loadFiles({payload}), FindingKind::Hang),
                        "a.b did not respond for 2.50 s");
        QCOMPARE(kindsIn(diagnose(*loadFiles({payload}, {.run = 1}), {}).findings), "");
    }

    void taskinfoShowsANapOnlyWhereItIsInEffect() {
        const std::string info = madeUpText("taskinfo");
        QCOMPARE(kindsIn(diagnose(*loadFiles({info}), {}).findings), "app-nap");
        const std::string awake = replaced(info, "suppression-active (App Nap)", "");
        QCOMPARE(kindsIn(diagnose(*loadFiles({awake}), {}).findings), "");
        QCOMPARE(kindsIn(diagnose(*loadFiles({replaced(awake, "BG: NO", "BG: YES")}), {}).findings),
                 "background-policy");
    }

    void psShowsACapOnlyWhereEveryThreadHasIt() {
        const auto trace = loadFiles({madeUpText("ps")});
        QCOMPARE(queried(*trace, "SELECT process, threads, priority FROM process_states"),
                 "My Kettle | 2 | 4\nstove | 2 | 31");
        QCOMPARE(findingsOfKind(*trace, FindingKind::PriorityCapped),
                 "My Kettle was held at priority 4\nps showed no thread of its 2 above priority 4");
    }

    void anExcerptOfASpindumpKeepsItsStacksAndItsHolder() {
        const auto trace = loadFiles({hangReportFrom("Process: ")});
        QCOMPARE(folded(*trace), "thread_start;parse_recipes 11\n");
        QVERIFY(!trace->duration);
        VERIFY_CONTAINS(findingsOfKind(*trace, FindingKind::Hang),
                        "a mutex that indexer (Kettle) held");
        QCOMPARE(folded(*loadFiles({hangReportFrom("  Thread 0x1002")})),
                 "thread_start;parse_recipes 11\n");
    }

    void theStartOfAHangReportGivesItsHeaviestStack() {
        const auto trace = loadFiles({hangReportFrom("Date/Time", "Process: ")});
        QCOMPARE(foldedWallClock(*trace),
                 "main;open_book;__psynch_mutexwait;psynch_mtxcontinue 11\n");
        const Finding hang = diagnose(*trace, {}).findings.at(0);
        QCOMPARE(hang.range.length(), 40s);
        QCOMPARE(qt(foldStack(trace->catalog, hang.stack)), "main;open_book;__psynch_mutexwait");
    }

    void anExcerptOfSampleKeepsItsStacks() {
        const std::string whole = madeUpText("sample");
        for (const char* const start : {"Call graph:", "    10 Thread_7"}) {
            QCOMPARE(foldedWallClock(*loadFiles({whole.substr(whole.find(start))})),
                     foldedWallClock(*loadFiles({whole})));
        }
    }
};

CORELANE_TEST(SystemReportsTest);
#include "system_reports_test.moc"
