#include "tests/support/program.h"
#include "tests/support/test.h"

using namespace corelane::test;

class DescribeTest : public QObject {
    Q_OBJECT

    static QString completionsOf(const QString& words) {
        const QString script = runProgram("corelane-cli", {"describe", "bash"}).out +
                               "COMP_WORDS=(corelane-cli " + words +
                               "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _corelane_cli; "
                               "echo -n \"${COMPREPLY[@]}\"";
        const ProgramResult bash = runProcess("bash", {"-c", script});
        return bash.status == 0 ? bash.out : "bash failed: " + bash.err;
    }

private Q_SLOTS:
    void bashCompletesCommandsAndTheirOwnFlags() {
        QCOMPARE(completionsOf("dia"), "diagnose");
        QCOMPARE(completionsOf("diagnose a.trace --fa"), "--fail-on");
        QCOMPARE(completionsOf("summary a.trace --fa"), "");
    }

    void theManPageHasEachFlagOnce() {
        const QString page = runProgram("corelane-cli", {"describe", "man"}).out.remove('\\');
        VERIFY_CONTAINS(page, ".SS &save");
        QCOMPARE(page.count("fB&--tick-rate"), 1);
        QCOMPARE(page.count("fB&--junit"), 1);
        QCOMPARE(page.count("fB&--fail-on"), 2); // Of diagnose and of record.
        VERIFY_CONTAINS(page.section(".SS ", 1, 1),
                        "fB&--pid"); // Its own, as record reads no input.
    }
};

CORELANE_TEST(DescribeTest);
#include "describe_test.moc"
