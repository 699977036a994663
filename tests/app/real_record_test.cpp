#include "core/record/child_process.h"
#include "core/record/host.h"
#include "tests/support/made_up.h"
#include "tests/support/program.h"

#include <QDir>
#include <QJsonArray>

#include <csignal>

using namespace corelane;
using namespace corelane::test;

/// `corelane-cli record` with the real perf, on programs of the test's own.
class RealRecordTest : public QObject {
    Q_OBJECT

    static constexpr const char* kPlanted = CORELANE_PROGRAMS "/corelane-planted";

    static ProgramResult recordTo(const std::filesystem::path& file, const QStringList& flags) {
        return runProgram("corelane-cli",
                          QStringList{"record", "--json", "-o", qt(file.string())} + flags);
    }

    static QStringList kindsFound(const ProgramResult& result) {
        QStringList kinds;
        for (const QJsonValue finding : result.json().value("findings").toArray()) {
            kinds << finding["kind"].toString();
        }
        return kinds;
    }

    static QStringList filesIn(const Folder& folder) {
        return QDir(folder.path()).entryList(QDir::Files);
    }

private Q_SLOTS:
    void initTestCase() {
        if (!record::thisHost().mayTraceCalls) {
            markSkipped();
            QSKIP("perf is missing, or may not record here.");
        }
    }

    void aPlantedFaultIsNamed_data() {
        QTest::addColumn<QString>("kind");
        QTest::newRow("lock") << "lock-wait";
        QTest::newRow("rivals") << "contention";
        QTest::newRow("polling") << "wakeups";
    }

    void aPlantedFaultIsNamed() {
        QFETCH(QString, kind);
        const Folder folder;
        const std::filesystem::path file = folder.path() / "run.corelane";
        const ProgramResult result =
            recordTo(file, {"--fail-on", kind, "--", kPlanted, QTest::currentDataTag()});
        QVERIFY2(kindsFound(result).contains(kind), qPrintable(result.err + result.out));
        QCOMPARE(result.status, 3);
        if (kind == "contention") {
            VERIFY_CONTAINS(result.out, "Of those that were recorded, corelane-plante (");
        }
        QCOMPARE(kindsFound(runProgram("corelane-cli", {"diagnose", "--json", qt(file.string())})),
                 kindsFound(result));
    }

    void aRunningProcessIsRecordedForTheTimeAndLeftRunning() {
        const record::ChildProcess target({kPlanted, "stubborn"});
        const Folder folder;
        const ProgramResult result =
            recordTo(folder.path() / "run.txt",
                     {"--pid", QString::number(target.pid()), "--for", "2s", "--question", "time"});
        QCOMPARE(result.json().value("checked_pid").toInt(), target.pid());
        QCOMPARE(filesIn(folder), (QStringList{"run.txt", "run.txt.data"}));
        QVERIFY(!target.status());
    }

    void aProcessThatNeverRanIsSaidTo() {
        const record::ChildProcess target({kPlanted, "stubborn"});
        kill(target.pid(), SIGSTOP);
        const Folder folder;
        const ProgramResult result =
            recordTo(folder.path() / "run.corelane",
                     {"--pid", QString::number(target.pid()), "--for", "1s"});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "The process did not run in that time");
    }

    void aProgramThatWillNotEndDoesNotSpoilItsRecording() {
        const Folder folder;
        const ProgramResult result =
            recordTo(folder.path() / "run.corelane", {"--for", "1s", "--", kPlanted, "stubborn"});
        QVERIFY2(result.status == 0, qPrintable(result.err));
        QCOMPARE(filesIn(folder), QStringList{"run.corelane"});
        QVERIFY(!record::isRunning(result.json().value("checked_pid").toInt()));
    }

    void controlCStopsAndDiagnoses() {
        const record::ChildProcess target({kPlanted, "stubborn"});
        const Folder folder;
        const std::string program = CORELANE_PROGRAMS "/corelane-cli";
        record::ChildProcess cli({program, "record", "--for", "600s", "--pid",
                                  std::to_string(target.pid()), "-o",
                                  folder.path() / "run.corelane"});
        QTRY_VERIFY_WITH_TIMEOUT(!filesIn(folder).isEmpty(), 60'000);
        QTest::qWait(2000);
        cli.interrupt();
        QTRY_VERIFY_WITH_TIMEOUT(cli.read(0ns).empty() && cli.status(), 60'000);
        cli.read(0ns);
        QCOMPARE(cli.status(), 0);
        VERIFY_CONTAINS(qt(cli.transcript()), "Overview");
        QCOMPARE(filesIn(folder), QStringList{"run.corelane"});
    }

    void aProgramThatFailsIsSaidToAndItsWordsAreNotTakenForPerfs() {
        const Folder folder;
        const ProgramResult result = recordTo(folder.path() / "run.corelane",
                                              {"--", "sh", "-c", "echo Permission denied; exit 7"});
        VERIFY_CONTAINS(result.err, "with status 7");
        VERIFY_CONTAINS(result.err, "\nPermission denied\n");
        QVERIFY(!result.err.contains("sudo") && !result.out.contains("denied"));
    }
};

CORELANE_TEST(RealRecordTest);
#include "real_record_test.moc"
