#include "tests/support/made_up_recordings.h"
#include "tests/support/program.h"
#include "tests/support/trace_dump.h"

using namespace corelane;
using namespace corelane::test;

class SaveCommandTest : public QObject {
    Q_OBJECT

    static ProgramResult run(const QStringList& arguments) {
        return runProgram("corelane-cli", arguments);
    }

    Folder folder_;
    QString source_;
    QString saved_;

private Q_SLOTS:
    void initTestCase() {
        source_ = qt(folder_.write("capture", madeUpRecordings().at("capture")).string());
        saved_ = source_ + ".corelane";
        QCOMPARE(run({"save", source_, "-o", saved_}).status, 0);
    }

    void everyCommandAnswersAsForTheSource() {
        for (const QString& command : readingCommands()) {
            const ProgramResult expected = run(command.split(' ') << source_);
            const ProgramResult actual = run(command.split(' ') << saved_);
            QVERIFY2(expected.status < 2, qPrintable(expected.err));
            COMPARE_LINES(command + actual.out + actual.err, command + expected.out + expected.err);
            QCOMPARE(actual.status, expected.status);
        }
    }

    void anonymisingLeavesOutPaths() {
        const QString file = source_ + ".anonymous";
        QCOMPARE(run({"save", source_, "--anonymise", "-o", file}).status, 0);
        VERIFY_CONTAINS(run({"images", "--json", saved_}).out, "/Users/owner");
        QVERIFY(!run({"images", "--json", file}).out.contains("owner"));
    }

    void aSelectionIsSaidNotToNarrowTheFile() {
        VERIFY_CONTAINS(run({"save", source_, "--to", "1ms", "-o", saved_}).err, "do not narrow");
    }

    void noCommandWritesOverItsInput() {
        const std::string text = "main;work 2\n";
        const QString input = qt(folder_.write("stacks", text).string());
        for (const QStringList& command :
             {QStringList{"save"}, QStringList{"export", "--format", "folded"}}) {
            const auto outcome = run(command + QStringList{input, "-o", input});
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.err, "it is part of the recording");
        }
        QCOMPARE(run({"fold", input}).out, qt(text));
    }

    void norOverTheFileThatTheShellOpenedForIt() {
        const std::string text = "main;work 2\n";
        const QString input = qt(folder_.write("redirected", text).string());
        const QString program = CORELANE_PROGRAMS "/corelane-cli";
        for (const QString name : {"-", "/dev/stdin", "/dev/fd/3"}) {
            const ProgramResult outcome = runProcess(
                "/bin/sh", {"-c", R"("$0" save "$1" -o "$2" <"$2" 3<"$2")", program, name, input});
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.err, "it is part of the recording");
        }
        QCOMPARE(run({"fold", input}).out, qt(text));
    }

    void aSavedFileIsNotAnonymisedInItsPlace() {
        const QString saved = qt((folder_.path() / "whole.corelane").string());
        QCOMPARE(run({"save", qt(folder_.write("other", "a;b 1\n").string()), "-o", saved}).status,
                 0);
        QCOMPARE(run({"save", saved, "-o", saved}).status, 0);
        QCOMPARE(run({"save", saved, "--anonymise", "-o", saved}).status, 1);
    }

    void aFileThatCannotBeWrittenIsNamed() {
        const ProgramResult result = run({"save", source_, "-o", source_ + "/below/x.corelane"});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "x.corelane: cannot be written");
    }
};

CORELANE_TEST(SaveCommandTest);
#include "save_command_test.moc"
