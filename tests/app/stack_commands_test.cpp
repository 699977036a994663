#include "tests/support/made_up_stacks.h"
#include "tests/support/program.h"

#include <QJsonArray>

using namespace corelane;
using namespace corelane::test;

class StackCommandsTest : public QObject {
    Q_OBJECT

    ProgramResult run(const QString& arguments) {
        return runProgram("corelane-cli", arguments.split(' ') + QStringList{runs_});
    }

    static QJsonObject firstRow(const ProgramResult& result) {
        return result.json()["rows"].toArray().at(0).toObject();
    }

    Folder folder_;
    QString runs_;

private Q_SLOTS:
    void initTestCase() {
        const StackFixture first{{{"main;a", 6}, {"main;b", 2}}};
        const StackFixture second{.runs = {{"main;a", 2}, {"main;b;b;sys_write", 2}}, .pid = 501};
        runs_ = qt(folder_.write("runs.xml", exportOf({first.table(1), second.table(2)})).string());
    }

    void foldTakesTransformsInTheirOrder() {
        QCOMPARE(run("fold --focus b --hide-system --collapse-recursion").out, "b 2\n");
        QCOMPARE(run("fold --merge a --drop a --merge b").out, "main 2\nmain;sys_write 2\n");
        QCOMPARE(run("fold --drop a --merge a --collapse b").out, "main;b;sys_write 2\n");
        const ProgramResult unknown = run("fold --focus nothing");
        QCOMPARE(unknown.status, 0);
        VERIFY_CONTAINS(unknown.err, "No function is named");
        VERIFY_CONTAINS(unknown.err, "transforms leave none");
    }

    void twoRunsAreComparedAsShares() {
        const ProgramResult result = run("compare --before-run 1 --pid 501 --json");
        QCOMPARE(result.json()["scale"], "shares");
        QCOMPARE(result.json()["before"].toObject()["samples"], 8);
        QCOMPARE(result.json()["after"].toObject()["run"], 2);
        QCOMPARE(firstRow(result)["name"], "sys_write");
        QCOMPARE(firstRow(result)["self_change"], 0.5);
    }

    void theTextSaysWhatIsCompared() {
        const QString out = run("compare --before-run 1 --scale none").out;
        VERIFY_CONTAINS(out, "Before: run 1 · 8 samples");
        VERIFY_CONTAINS(out, "-4.00 ms");
        VERIFY_CONTAINS(out, "Not normalised");
    }

    void twoRangesOrTwoFilesCanBeCompared() {
        QCOMPARE(firstRow(run("compare --run 1 --from 7ms --before-to 7ms --json"))["self_change"],
                 -1);
        const QString other = qt(folder_.write("old.folded", "main;a 5\n").string());
        const ProgramResult result = runProgram(
            "corelane-cli", {"compare", "--before", other, runs_, "--scale=none", "--json"});
        QCOMPARE(result.json()["scale"], "shares");
        QCOMPARE(result.json()["before"].toObject()["unit"], "samples");
    }

    void wrongUsageIsRefused() {
        QCOMPARE(run("compare").status, 2);
        QCOMPARE(run("compare --before-from 2s --before-to 1s").status, 2);
        QCOMPARE(run("compare --before-to soon").status, 2);
        QCOMPARE(run("compare --before-run 1 --scale double").status, 2);
        QCOMPARE(run("compare --before-run 9").status, 1);
        VERIFY_CONTAINS(run("compare --before-from 5s").err, "nothing to compare");
    }
};

CORELANE_TEST(StackCommandsTest);
#include "stack_commands_test.moc"
