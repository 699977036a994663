#include "tests/support/made_up.h"
#include "tests/support/program.h"

using namespace corelane;
using namespace corelane::test;

class TableStacksTest : public QObject {
    Q_OBJECT

    ProgramResult run(const QString& arguments) {
        return runProgram("corelane-cli", arguments.split(' ') + files_);
    }

    Folder folder_;
    QStringList files_;

private Q_SLOTS:
    void initTestCase() {
        const MadeUpTable plain{
            "gadget-state", "start:start-time", {{demo::timeCell("start-time", 1s)}}};
        for (const MadeUpTable& table : {tableWithStacks(), plain}) {
            files_ << qt(folder_.write(table.name + ".xml", exportOf(table)).string());
        }
    }

    void rowsAreWeighedAsAsked_data() {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("expected");
        QTest::newRow("count") << ""
                               << "[no stack] 1\nmain;load 2\nmain;save 1\n";
        QTest::newRow("size") << " --by size"
                              << "[no stack] 1\nmain;load 300\nmain;save 4096\n";
        QTest::newRow("selected time") << " --by duration --from 1.25s --to 3s"
                                       << "main;load 750000000\n";
        QTest::newRow("transformed") << " --focus save"
                                     << "save 1\n";
    }

    void rowsAreWeighedAsAsked() {
        QFETCH(QString, flags);
        QFETCH(QString, expected);
        QCOMPARE(run("fold --table gadget_io" + flags).out, expected);
    }

    void aPictureNamesItsTableAndUnit() {
        const QString svg = run("export --format svg -o - --table gadget-io --by size").out;
        VERIFY_CONTAINS(svg, "gadget-io by size");
        VERIFY_CONTAINS(svg, "4.00 KiB");
    }

    void whatHasNoSuchStacksIsRefusedWithTheCause() {
        for (const auto& [arguments, cause] :
             {std::pair("fold --table nope", "no table \"nope\""),
              std::pair("fold --table gadget-state", "has no stacks"),
              std::pair("export --format gecko -o - --table gadget-io", "not a table's rows")}) {
            const ProgramResult result = run(arguments);
            QCOMPARE(result.status, 1);
            VERIFY_CONTAINS(result.err, cause);
        }
        QCOMPARE(run("fold --by size").status, 2);
    }
};

CORELANE_TEST(TableStacksTest);
#include "table_stacks_test.moc"
