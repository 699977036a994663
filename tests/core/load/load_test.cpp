#include "core/analysis/overview/core_use.h"
#include "core/analysis/overview/summary.h"
#include "tests/support/made_up.h"

using namespace corelane;
using namespace corelane::test;

namespace {

MadeUpTable samples(Nanos from = 1ms, const char* leaf = "work") {
    return timeProfile({{from, stack({leaf})}, {from + 1ms, stack({leaf})}});
}

MadeUpTable states() {
    return threadStates({{appThread(1, "Main Thread"), {0ms, 8ms}, "Running", core(4)},
                         {appThread(1, "Main Thread"), {8ms, 9ms}, "Blocked"}});
}

MadeUpTable cores() {
    return cpuStates({{appThread(1, "Main Thread"), {0ms, 7ms}, "Running", core(4)}});
}

std::string contents(const std::string& tables) {
    return R"(<?xml version="1.0"?><!-- Made up for a test. -->
<trace-toc><run number="1"><info><target><device platform="macOS" model="Mac" os-version="15.0"/>
<process type="attached" name="App" pid="500"/></target><summary><duration>1.250000</duration></summary>
</info><data>)" +
           tables + "</data></run></trace-toc>";
}

} // namespace

class LoadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void filesMergeInAnyOrder() {
        const std::array files{exportOf(samples()), exportOf(states()), exportOf(cores()),
                               contents("")};
        std::array<std::size_t, 4> order{0, 1, 2, 3};
        const QString expected = fingerprint(*loadFiles({files.begin(), files.end()}));
        while (std::next_permutation(order.begin(), order.end())) {
            QCOMPARE(fingerprint(*loadFiles(
                         {files[order[0]], files[order[1]], files[order[2]], files[order[3]]})),
                     expected);
        }
    }

    void eachFactComesFromItsBestSourceAndIsNeverAddedUp() {
        MadeUpTable cycles = samples(1ms, "other");
        cycles.name = "cpu-profile";
        const auto trace = loadTables({cycles, samples(), states(), cores()});
        const Summary summary = summarize(*trace, {});
        QCOMPARE(*summary.cores.at(0).busy, 7ms);
        QCOMPARE(summary.threadTimes->in(ThreadState::Running), 8ms);
        QCOMPARE(folded(*trace), "work 2\n");
        QCOMPARE(noteCount(*trace, "superseded-table"), 1U);
    }

    void aWholeTableBeatsABetterOneThatIsCutOff() {
        const std::string cut = exportOf(cores()).substr(0, exportOf(cores()).rfind("</node>"));
        const auto trace = loadFiles({cut, exportOf(states())});
        QVERIFY(trace->coreLaneSource == LaneSource::ThreadState && !trace->lanesAreCutOff);
        QVERIFY(loadFiles({cut, exportOf(samples())})->lanesAreCutOff);
    }

    void timeThatTheSchedulerTablesDoNotCoverIsNotIdle() {
        const auto trace = loadFiles({contents(""), exportOf(cores())});
        VERIFY_CONTAINS(noteText(*trace, "partial-scheduling"), "of 1.25 s");
        QCOMPARE(busyShare(*trace, trace->cores, TimeRange::everything()), 1.0);
        VERIFY_CONTAINS(inspected(*trace, CoreMoment{CoreId(4), 1s}), "State: Not recorded");
    }

    void theTableOfContentsDescribesTheRecording() {
        const auto trace = loadFiles({contents(""), exportOf(states())});
        QCOMPARE(qt(describeRecording(*trace)), "Mac · macOS 15.0 · 1 P core · 1.25 s");
        QCOMPARE(qt(trace->catalog.labelOf(trace->info.target)), "App (500)");
    }

    void aLaterNodeIsRecognisedByItsRows() {
        const auto trace = loadFiles({exportOf({samples(), states(), cores()})});
        QCOMPARE(fingerprint(*trace), fingerprint(*loadTables({samples(), states(), cores()})));
    }

    void aLaterNodeIsNeverGivenTheFirstSchemaBlindly() {
        MadeUpTable lookAlike = samples(5ms);
        lookAlike.position = 2;
        const auto trace =
            loadFiles({exportOf({samples(), lookAlike}),
                       contents(R"(<table schema="time-profile"/><table schema="future"/>)")});
        QCOMPARE(trace->samples.size(), 2U);
        QCOMPARE(qt(trace->tables.at(0).name), "future");
        QCOMPARE(qt(trace->findTable("future")->schema().columns.at(0).mnemonic), "sample-time");
        QCOMPARE(noteCount(*trace, "node-without-schema"), 1U);
    }

    void nodesWithTheSameSamplesCountThemOnce() {
        QCOMPARE(folded(*loadFiles({exportOf({samples(1ms), samples(2ms)})})), "work 3\n");
    }

    void eachDocumentOfAFileHasItsOwnIds() {
        const std::string info = "<info><target><device model=\"Mac\"/></target></info>\n";
        const auto trace = loadFiles({info + exportOf(states()) + exportOf(samples())});
        QCOMPARE(fingerprint(*trace), fingerprint(*loadTables({states(), samples()})));
        QCOMPARE(qt(trace->info.device), "Mac");
    }

    void aCopyCountsOnceAndLaterRowsAreAppended() {
        const auto trace = loadTables({samples(), samples(), samples(10ms, "later")});
        QCOMPARE(folded(*trace), "later 2\nwork 2\n");
        QCOMPARE(noteCount(*trace, "repeated-table"), 1U);

        const Folder folder;
        const auto file = folder.write("a b é.txt", exportOf(samples()));
        QCOMPARE(
            load({file, folder.path(), folder.path() / "." / file.filename()})->tables.at(0).rows,
            2U);
    }

    void filesThatContradictEachOtherAreRefused() {
        const auto refusal = [](const MadeUpTable& other) {
            return errorOf([&] { loadTables({samples(), other}); });
        };
        VERIFY_CONTAINS(refusal(samples(2ms, "else")),
                        "2.xml are not from the same recording: each has a different time-profile");
        VERIFY_CONTAINS(
            refusal(cpuStates({{appThread(1, "x", 7, "Other"), {0ms, 1ms}, "Running", core(4)}})),
            "thread 0x1 belongs to App (500) in one and to Other (7) in the other");
        VERIFY_CONTAINS(refusal(cpuStates(
                            {{appThread(5, "x"), {0ms, 1ms}, "Running", demo::coreCell(4, "E")}})),
                        "CPU 4 is of kind P in one and E in the other");
    }

    void runsStayApart() {
        MadeUpTable second = samples(1ms, "second");
        second.run = 2;
        MadeUpTable third = timeProfile({});
        third.run = 3;
        const std::vector tables{samples(), second, third};
        QCOMPARE(loadTables(tables)->runs, std::vector({1, 2, 3}));
        QCOMPARE(folded(*loadTables(tables)), "second 2\n");
        VERIFY_CONTAINS(noteText(*loadTables(tables), "other-runs"), "This is run 2");
        QCOMPARE(folded(*loadTables(tables, {.run = 1})), "work 2\n");
        VERIFY_CONTAINS(errorOf([&] { loadTables(tables, {.run = 9}); }),
                        "no run 9. The input has: 1, 2, 3");
    }

    void anUnusableFileIsRefusedByNameAndCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const QByteArray whole = QByteArray::fromStdString(exportOf(samples()));
        QTest::newRow("empty") << QByteArray() << "the file is empty";
        QTest::newRow("xctrace's error")
            << QByteArray("Export failed: Document Missing Template Error\n")
            << "Document Missing Template Error";
        QTest::newRow("other XML")
            << QByteArray("<?xml version=\"1.0\"?><plist/>") << "XML of another kind";
        QTest::newRow("JSON") << QByteArray("{\"traceEvents\": []}") << "JSON";
        QTest::newRow("binary") << QByteArray(100, '\0') << "binary data";
        QTest::newRow("cut in the schema") << whole.left(200) << "cut off before its first row";
        QTest::newRow("cut in the first row")
            << whole.left(whole.indexOf("</row>")) << "cut off before its first row";
        QTest::newRow("cut table of contents")
            << QByteArray::fromStdString(contents("")).left(150) << "cut off";
        QTest::newRow("damaged zstd")
            << QByteArray("\x28\xB5\x2F\xFDnot really zstd") << "compressed data is";
    }

    void anUnusableFileIsRefusedByNameAndCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const QString error = errorOf([&] { loadFiles({bytes.toStdString()}); });
        VERIFY_CONTAINS(error, "1.xml: ");
        VERIFY_CONTAINS(error, cause);

        const auto beside = loadFiles({bytes.toStdString(), exportOf(samples())});
        QCOMPARE(beside->samples.size(), 2U);
        VERIFY_CONTAINS(noteText(*beside, "skipped-file"), cause);
    }

    void aMissingPathIsAlwaysAnError() {
        const Folder folder;
        VERIFY_CONTAINS(errorOf([&] { load({folder.path()}); }), "the folder has no files");
        const auto good = folder.write("good.xml", exportOf(samples()));
        VERIFY_CONTAINS(errorOf([&] {
                            load({good, folder.path() / "typo.xml"});
                        }),
                        "typo.xml: cannot be opened");
    }

    void nothingToShowIsNeverSilent() {
        const MadeUpTable unused{
            "tick", "time:sample-time", {{demo::timeCell("sample-time", 1ms)}}};
        const MadeUpTable lacking{"time-profile", "time:sample-time", unused.rows};
        QCOMPARE(noteCount(*loadTables({unused}), "nothing-to-show"), 1U);
        QCOMPARE(noteCount(*loadTables({lacking}), "unused-table"), 1U);
        QCOMPARE(noteCount(*loadTables({timeProfile({})}), "empty-table"), 1U);
        VERIFY_CONTAINS(noteText(*loadTables({lacking}), "missing-column"), "no weight column");
        QCOMPARE(noteCount(*loadFiles({contents("")}), "nothing-to-show"), 1U);
    }

    void loadingReportsProgressAndCanBeCancelled() {
        const Folder folder;
        const auto file = folder.write("a.xml", exportOf(samples()));
        Progress progress;
        loadTrace({file}, {}, progress);
        QCOMPARE(progress.fraction(), 1.0);
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, loadTrace({file}, {}, progress));
    }
};

CORELANE_TEST(LoadTest);
#include "load_test.moc"
