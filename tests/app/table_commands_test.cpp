#include "core/demo/simulated_events.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/program.h"

#include <QJsonArray>

using namespace corelane;
using namespace corelane::test;

class TableCommandsTest : public QObject {
    Q_OBJECT

    ProgramResult run(const QStringList& arguments) {
        return runProgram("corelane-cli", arguments + QStringList{file_});
    }

    Folder folder_;
    QString file_;

private Q_SLOTS:
    void initTestCase() {
        MadeUpCapture capture;
        capture.at(0us, 2, kIdleTid + 2)
            .wake(kMainTid)
            .at(10us)
            .leaveIdleFor(kMainTid)
            .mapImage(0xAB, 0x1'0400'0000, "/bin/app");
        capture.at(1ms)
            .timerSample({0x1'0400'0010, 0})
            .log(0x040c000c | kStart)
            .at(2ms)
            .log(0x040c000c | kEnd, {9, 0, 0, kAppPid});
        capture.at(3ms)
            .switchTo(kDaemonTid, {0x1, 0x4})
            .at(4ms)
            .switchTo(kMainTid, {})
            .log(0x26190022, {kMainTid, 0, 0x3})
            .at(1s)
            .block();
        file_ = qt(folder_.write("capture", demo::captureVersion3(capture.spec)).string());
    }

    void eachTableHasItsJson_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QJsonValue>("value");
        QTest::newRow("top") << "top"
                             << "self" << QJsonValue(1'000'000);
        QTest::newRow("top, modules") << "top --by module"
                                      << "name" << QJsonValue("app");
        QTest::newRow("states") << "states --pid 500"
                                << "kernel_ns" << QJsonValue(1'000'000);
        QTest::newRow("preemptions") << "preemptions"
                                     << "lost_ns" << QJsonValue(1'000'000);
        QTest::newRow("wakeups") << "wakeups"
                                 << "max_delay_ns" << QJsonValue(10'000);
        QTest::newRow("syscalls") << "syscalls"
                                  << "errors" << QJsonValue(1);
        QTest::newRow("resources") << "resources"
                                   << "errors" << QJsonValue(QJsonValue::Null);
        QTest::newRow("residency") << "residency --pid 600"
                                   << "on_P" << QJsonValue(1'000'000);
        QTest::newRow("images") << "images"
                                << "load_address" << QJsonValue("0x104000000");
        QTest::newRow("events") << "events --filter read --from 2ms"
                                << "phase" << QJsonValue("end");
    }

    void eachTableHasItsJson() {
        QFETCH(QString, command);
        QFETCH(QString, key);
        QFETCH(QJsonValue, value);
        const ProgramResult result = run(command.split(' ') << "--json");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.json()["format_version"], QJsonValue(1));
        QCOMPARE(result.json()["rows"].toArray().at(0).toObject().value(key), value);
        QVERIFY(run(command.split(' ')).out.count('\n') >= 3);
    }

    void anEmptyTableIsExplainedOnStandardError() {
        const ProgramResult result = run({"top", "--kernel"});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.out, "");
        VERIFY_CONTAINS(result.err, "Record Kernel Callstacks");
    }

    void aLimitIsSaid() {
        const ProgramResult result = run({"events", "--limit", "2", "--json"});
        QCOMPARE(result.json()["rows"].toArray().size(), 2);
        VERIFY_CONTAINS(result.err, "Only the first 2 of");
    }

    void everyKindCanFailACheck() {
        QCOMPARE(run({"diagnose", "--fail-on", "thermal,hang,lock-wait"}).status, 0);
        QCOMPARE(run({"diagnose", "--fail-on", "thermal,background-policy"}).status, 3);
    }

    void wrongFlagsAreWrongUsage() {
        QCOMPARE(run({"top", "--by", "colour"}).status, 2);
        QCOMPARE(run({"fold", "--wall", "--off-cpu"}).status, 2);
        QCOMPARE(run({"summary", "--tick-rate", "fast"}).status, 2);
    }
};

CORELANE_TEST(TableCommandsTest);
#include "table_commands_test.moc"
