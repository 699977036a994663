#include "core/demo/demo.h"
#include "tests/support/made_up.h"
#include "tests/support/program.h"
#include "tests/support/tool_text.h"

#include <QJsonArray>

using namespace corelane;
using namespace corelane::test;

class TerminalTest : public QObject {
    Q_OBJECT

    Folder folder_;
    const QString longName_ =
        "ns::sort<" + QString("std::vector<int>, ").repeated(30) + "int>(int)";
    QString samples_;

    /// Of its tables. The terminal wraps the notes.
    static qsizetype widthOf(const QString& text) {
        return std::ranges::max(text.split('\n').filter(QRegularExpression("^  ")), {},
                                &QString::size)
            .size();
    }

private Q_SLOTS:
    void initTestCase() {
        samples_ =
            qt(folder_
                   .write("samples.xml",
                          exportOf(timeProfile({{1ms, stack({longName_.toStdString(), "main"})}})))
                   .string());
    }

    void tablesFitATerminalAndAreWholeInAPipe() {
        const ProgramResult shown = runOnTerminal({"top", samples_}, 70);
        QCOMPARE(shown.status, 0);
        QVERIFY2(widthOf(shown.out) <= 70, qPrintable(shown.out));
        VERIFY_CONTAINS(shown.out, "ns::sort<std");
        VERIFY_CONTAINS(shown.out, ">(int)\n");
        VERIFY_CONTAINS(runProgram("corelane-cli", {"top", samples_}).out, longName_);
        VERIFY_CONTAINS(runOnTerminal({"top", "--json", samples_}, 70).out, longName_);
    }

    void aTableOfManyFiguresGoesOnBelow() {
        QStringList columns;
        for (int i = 0; i < 12; ++i) {
            columns << QString("%1 AS figure%2").arg(1'000'000'000 + i).arg(i);
        }
        const QString shown =
            runOnTerminal({"sql", samples_, "-e", "SELECT " + columns.join(',')}, 60).out;
        QVERIFY2(widthOf(shown) <= 60, qPrintable(shown));
        VERIFY_CONTAINS(shown, "1000000011");
    }

    void shortNamesAreForPeopleOnly() {
        const QString text = runProgram("corelane-cli", {"top", "--short-names", samples_}).out;
        VERIFY_CONTAINS(text, "ns::sort\n");
        VERIFY_CONTAINS(runProgram("corelane-cli", {"top", "--short-names", "--csv", samples_}).out,
                        longName_);
    }

    void routineNotesFoldOnATerminal() {
        const std::string note =
            "(suspended)\nNum samples:      4 (1-4)\nNote:             Suspended for 1 sample\n";
        const QString file =
            qt(folder_
                   .write("spindump.txt",
                          replaced(replaced(madeUpText("spindump"), "(suspended)\n", note),
                                   "Thread 0x8 ", "Thread 0x8,0x9 "))
                   .string());
        const qsizetype notes = runProgram("corelane-cli", {"top", file}).err.count("note: ");
        QVERIFY(notes > 1);
        const QString folded = runOnTerminal({"top", file}, 200).out;
        QCOMPARE(folded.count("note: "), 1);
        VERIFY_CONTAINS(folded, QString("%1 routine notes").arg(notes));
        QCOMPARE(runOnTerminal({"top", "--verbose", file}, 200).out.count("note: "), notes);
    }

    void likeFindingsAreGrouped() {
        std::vector<MonitorRow> rows;
        for (int pid = 600; pid < 620; ++pid) {
            rows.push_back({{0s, 1s}, true, 0s, pid});
        }
        const QString file =
            qt(folder_.write("naps.xml", exportOf(activityMonitor(rows))).string());
        const QString piped = runProgram("corelane-cli", {"diagnose", "--all", file}).out;
        QCOMPARE(piped.count("What to do"), 1);
        QCOMPARE(piped.count("app-nap, recorded · pid 6"), 20);
        VERIFY_CONTAINS(runOnTerminal({"diagnose", "--all", file}, 100).out, "19 more like it");
        QCOMPARE(runProgram("corelane-cli", {"diagnose", "--all", "--verbose", file})
                     .out.count("What to do"),
                 20);
        QCOMPARE(runProgram("corelane-cli", {"diagnose", "--all", "--json", file})
                     .json()["findings"]
                     .toArray()
                     .size(),
                 20);
    }

    void transitionsAreListedAndShown() {
        const Folder demo;
        demo::writeDemo(demo.path());
        const QString input = qt(demo.path().string());
        const QJsonObject first = runProgram("corelane-cli", {"transitions", "--json", input})
                                      .json()["rows"]
                                      .toArray()
                                      .first()
                                      .toObject();
        QCOMPARE(first["time_ns"].toInteger() / 1'000'000, 2000);
        QCOMPARE(first["pid"].toInt(), 7412);
        QCOMPARE(first["kind"].toString() + first["from"].toString() + first["to"].toString() +
                     first["certainty"].toString(),
                 "app-napawakenappinginferred");
        VERIFY_CONTAINS(runProgram("corelane-cli", {"transitions", "--show", "1", input}).out,
                        "8 threads balanced off");
        QCOMPARE(runProgram("corelane-cli", {"transitions", "--show", "7", input}).status, 1);
    }
};

CORELANE_TEST(TerminalTest);
#include "terminal_test.moc"
