#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/export/folded.h"
#include "tests/support/program.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

#include <QRegularExpression>

#include <fmt/format.h>

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr std::string_view kWaitForIndexer = "turnstile waiting for Kettle [410] thread 0x1002";
constexpr std::string_view kIndexerRuns = "[0x100003014] (running) 1-11\n";

std::string hangWith(std::string_view from, std::string_view to) {
    return replaced(madeUpHangReport(), from, to);
}

/// "indexer" waits for the main thread in its last steps, and runs before them.
std::string indexerWaitingFor(int steps) {
    const std::string tail = fmt::format(" {}-11\n", 12 - steps);
    return hangWith(
        kIndexerRuns,
        fmt::format(
            "[0x100003014] 1-11\n"
            "      {0}  __psynch_mutexwait + 8 (libsystem_kernel.dylib + 15292) [0x180003bbc]{1}"
            "       *{0}  psynch_mtxcontinue + 0 (pthread + 9000) [0xfffffe000b002328] "
            "(blocked by turnstile waiting for Kettle [410] thread 0x1001){1}",
            steps, tail));
}

/// The title and the evidence of each hang, a line for each.
QString hangsIn(const Trace& trace) {
    QString text;
    for (const Finding& finding : diagnose(trace, {}).findings) {
        if (finding.kind == FindingKind::Hang && finding.certainty == Certainty::Recorded) {
            text += qt(finding.title) + '\n';
            for (const Evidence& evidence : finding.evidence) {
                text += qt(evidence.text) + '\n';
            }
        }
    }
    return text;
}

QString hangsIn(const std::string& report) {
    return hangsIn(*loadFiles({report}));
}

} // namespace

/// Hang and spin reports, and what waiting looks like in them and in those of sample. All made up.
class HangReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHangSaysWhoHoldsTheLockAndWhere() {
        QCOMPARE(hangsIn(madeUpHangReport()),
                 "Kettle did not respond for 40.0 s\n"
                 "macOS reported a hang of 40.0 s, of which the last 1.10 s were sampled\n"
                 "Main Thread (Kettle) waited under open_book in 11 of its 11 samples, most often "
                 "at __psynch_mutexwait ← open_book ← main\n"
                 "Main Thread (Kettle) waited for a mutex that indexer (Kettle) held, in 11 of its "
                 "11 samples\n"
                 "indexer (Kettle) ran under parse_recipes in 11 of its 11 samples, most often at "
                 "parse_recipes ← thread_start\n");
    }

    void theSamplesLieAtTheEndOfTheHang() {
        const auto trace = loadFiles({madeUpHangReport()});
        QCOMPARE(spansOf(*trace, SpanKind::Hang).at(0).range(), (TimeRange{0s, 40s}));
        QCOMPARE(trace->samples[0].time, 39s);
        QCOMPARE(trace->samples.back().time, 40s);
        QCOMPARE(std::ranges::count(trace->notes.all(), Severity::Warning, &Note::severity), 0);
    }

    void otherFormsOfReportGiveTheirLengths() {
        const std::string spin = replaced(
            replaced(hangWith("Event:            hang", "Reason: Slow response to HID event"),
                     "40.00s", "3.10s"),
            "process was unresponsive for 39 seconds", "HID event started 2.0s");
        VERIFY_CONTAINS(hangsIn(spin), "for 3.10 s\nmacOS reported a hang of 3.10 s, of which");
        // Before "Duration Sampled", the duration was that of the sampling.
        VERIFY_CONTAINS(hangsIn(hangWith("40.00s\nDuration Sampled:", "")), "respond for 40.1 s");
        const QString brief = hangsIn(hangWith("40.00s\nDuration Sampled: 1.10s (process was "
                                               "unresponsive for 39 seconds before sampling)",
                                               "0,18s"));
        VERIFY_CONTAINS(brief, "a hang of 180 ms, all of which was sampled");
    }

    void aHeavyReportHasTheSameHang() {
        const std::string heavy =
            replaced(hangWith("Timeline format", "Heavy format"), " 1-11\n", "\n");
        QCOMPARE(hangsIn(heavy), hangsIn(madeUpHangReport()));
    }

    void aHeavyReportBlamesAStackInAnotherProcessToo() {
        const std::string aboutLaunchd = hangWith("PID:              410", "PID:              1");
        const auto trace = loadFiles(
            {replaced(replaced(aboutLaunchd, "Timeline format", "Heavy format"), " 1-11\n", "\n")});
        const std::vector<Finding> findings = diagnose(*trace, {}).findings;
        const auto hang =
            std::ranges::find(findings, "Kettle had stopped responding", &Finding::title);
        QVERIFY(hang != findings.end());
        QCOMPARE(qt(foldStack(trace->catalog, hang->stack)), "main;open_book;__psynch_mutexwait");
    }

    void aPlainSpindumpHasAHangOnlyWhereItNotesOne() {
        const std::string plain = hangWith("Event:            hang\nDuration:         "
                                           "40.00s\nDuration Sampled: 1.10s (process was "
                                           "unresponsive for 39 seconds before sampling)",
                                           "Duration: 1.10s");
        VERIFY_CONTAINS(hangsIn(plain),
                        "Kettle had stopped responding\nmacOS noted that it had not "
                        "responded for 39.0 s when sampling began\n");
        QCOMPARE(hangsIn(replaced(plain, "Unresponsive for 39 seconds before sampling", "None")),
                 "");
    }

    void theMainThreadIsKnownOnAnotherQueue() {
        const std::string report = replaced(hangWith("com.apple.main-thread\"(1)", "books\"(7)"),
                                            "  main + 40", "  start + 40");
        VERIFY_CONTAINS(hangsIn(report), "Main Thread (Kettle) waited for a mutex");
    }

    void eachWordingOfAWaitIsToldAsItIs() {
        const auto blockedBy = [](const std::string& cause) {
            return hangsIn(
                replaced(hangWith(kWaitForIndexer, cause), "__psynch_mutexwait", "trap"));
        };
        VERIFY_CONTAINS(
            blockedBy("krwlock for reading owned by Kettle [410] [unique pid 9] thread 0x1002"),
            "waited for a lock (krwlock for reading) that indexer (Kettle) held");
        VERIFY_CONTAINS(blockedBy("turnstile waiting for launchd [1] thread 0x2001"),
                        "waited for Main Thread (launchd), in 11");
        VERIFY_CONTAINS(blockedBy(std::string(kWaitForIndexer) + " after 2 hops"),
                        "waited, by way of other threads, for indexer");
        VERIFY_CONTAINS(blockedBy("turnstile waiting for Helper (GPU) [7] thread 0x9"),
                        "was blocked by turnstile waiting for Helper (GPU) [7] thread 0x9, in 11");
    }

    void threadsThatWaitForEachOtherAreADeadlock() {
        const QString evidence = hangsIn(indexerWaitingFor(11));
        VERIFY_CONTAINS(evidence, "indexer (Kettle) waited under parse_recipes in 11 of its 11");
        VERIFY_CONTAINS(
            evidence,
            "Main Thread (Kettle) and indexer (Kettle) waited for each other: a deadlock");
    }

    void threadsThatTakeTurnsAreNoDeadlock() {
        const std::string report =
            replaced(replaced(indexerWaitingFor(5), "*11  psynch", "*6  psynch"), "0x1002) 1-11",
                     "0x1002) 1-6");
        const QString evidence = hangsIn(report);
        VERIFY_CONTAINS(evidence, "that Main Thread (Kettle) held, in 5 of its 11 samples");
        QVERIFY(!evidence.contains("deadlock"));
    }

    void aHangFailsTheCheckAndSurvivesSaving() {
        const Folder folder;
        const QString report = qt(folder.write("kettle.hang", indexerWaitingFor(11)).string());
        const QString saved = qt((folder.path() / "kettle.corelane").string());
        QCOMPARE(runProgram("corelane-cli", {"diagnose", "--fail-on", "hang", report}).status, 3);
        QCOMPARE(runProgram("corelane-cli", {"save", report, "-o", saved}).status, 0);
        QCOMPARE(hangsIn(*load({saved.toStdString()})), hangsIn(indexerWaitingFor(11)));
    }

    void twoReportsInOneFileAreRefused() {
        for (const std::string& first : {madeUpHangReport(), madeUpText("spindump")}) {
            VERIFY_CONTAINS(errorOf([&] { loadFiles({first + madeUpHangReport()}); }),
                            "several spindumps");
        }
    }

    void theWallClockOfADeadlockIsAllWaiting() {
        const auto trace = loadFiles({indexerWaitingFor(11)});
        QCOMPARE(folded(*trace), "");
        QCOMPARE(foldedWallClock(*trace),
                 "main;open_book;__psynch_mutexwait;psynch_mtxcontinue 11\n"
                 "start;sigsuspend 11\n"
                 "thread_start;parse_recipes;__psynch_mutexwait;psynch_mtxcontinue 11\n");
        // offcputime does not see running threads, so its waits are not the whole.
        QVERIFY(!hasSamplesIn(*loadFiles({madeUpText("bcc")}), SampleSet::WallClock));
    }

    void aSampleReportIsWallClockTimeAndNotCpu() {
        const QByteArray report = QByteArray::fromStdString(madeUpText("sample"));
        const auto output = [&report](const QStringList& arguments) {
            return runProgram("corelane-cli", arguments + QStringList{"-"}, report).out;
        };
        QCOMPARE(output({"fold"}), "main;work(int) 8\nmain;work(int);App+0x30 2\nwait 10\n");
        QCOMPARE(output({"fold", "--wall"}), output({"fold"}));
        VERIFY_CONTAINS(output({"top"}),
                        QRegularExpression("Functions, running or waiting\n.*\n.* wait\n"));

        const auto trace = loadFiles({madeUpText("sample")});
        QCOMPARE(folded(*trace), "");
        VERIFY_CONTAINS(qt(explainNoSamples(*trace, SampleSet::OnCpu)), "does not mark");
        QCOMPARE(folded(*loadFiles({"a;b 1\n", madeUpText("sample")})), "a;b 1\n");
    }
};

CORELANE_TEST(HangReportTest);
#include "hang_report_test.moc"
