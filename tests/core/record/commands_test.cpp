#include "core/import/kdebug/event_ids.h"
#include "core/record/commands.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QDir>
#include <QRegularExpression>

using namespace corelane;
using namespace corelane::test;

namespace {

/// The words that a shell makes of the command, with stand-ins for the tools and for the clock.
QStringList wordsOf(const std::string& command, int second = 1) {
    const QString standIns = R"(xcrun() { printf '%s\n' xcrun "$@"; }
                                sudo() { printf '%s\n' sudo "$@"; }
                                date() { echo "$0"; }
                               )";
    return runProcess("/bin/sh", {"-c", standIns + qt(command), QString::number(second)})
        .out.split('\n', Qt::SkipEmptyParts);
}

QString valueAfter(const QString& flag, const std::string& command) {
    const QStringList words = wordsOf(command);
    return words.contains(flag) ? words.value(words.indexOf(flag) + 1) : QString();
}

int secondsAfter(const QString& flag, const std::string& command) {
    return valueAfter(flag, command).remove('s').toInt();
}

std::vector<std::string> xctraceRecordings() {
    return {record::systemTraceCommand(), record::systemTraceWithNapsCommand(),
            record::timeProfileCommand(), record::launchProfileCommand()};
}

std::vector<std::string> captures() {
    return {record::kernelEventsCommand(), record::kernelEventsWithStacksCommand()};
}

std::vector<std::string> recordingsToFiles() {
    std::vector<std::string> commands{record::spindumpCommand(), record::spindumpOfAllCommand()};
    std::ranges::move(xctraceRecordings(), std::back_inserter(commands));
    std::ranges::move(captures(), std::back_inserter(commands));
    return commands;
}

/// With continued lines joined.
QString textOfManual() {
    QFileInfoList pages = QDir(CORELANE_SOURCES "/docs").entryInfoList({"*.md"});
    pages << QFileInfo(CORELANE_SOURCES "/README.md");
    QString text;
    for (const QFileInfo& page : pages) {
        QFile file(page.filePath());
        text += file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    }
    return text.remove(QRegularExpression(R"(\\\n *)"));
}

} // namespace

class RecordCommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachRecordingStopsByItself() {
        for (const std::string& command : xctraceRecordings()) {
            QVERIFY2(secondsAfter("--time-limit", command) > 0, command.c_str());
        }
        QVERIFY(secondsAfter("-T", record::kernelEventsCommand()) > 0);
        QVERIFY(secondsAfter("-t", record::kernelEventsWithStacksCommand()) > 0);
        QVERIFY(secondsAfter("PID", record::spindumpCommand()) > 0);
        QVERIFY(secondsAfter("-notarget", record::spindumpOfAllCommand()) > 0);
        QVERIFY(valueAfter("-n", record::powermetricsCommand("thermal")).toInt() > 0);
        QVERIFY(qt(record::perfSchedulerCommand()).contains(QRegularExpression(" sleep \\d+ &&")));
    }

    void aSystemTraceKeepsAllThatItRecords() {
        for (const std::string& command :
             {record::systemTraceCommand(), record::systemTraceWithNapsCommand()}) {
            QCOMPARE(valueAfter("--template", command), "System Trace");
            QVERIFY(secondsAfter("--window", command) >= secondsAfter("--time-limit", command));
        }
    }

    void aSecondRecordingGetsAnotherFile() {
        for (const std::string& command : recordingsToFiles()) {
            QVERIFY2(wordsOf(command, 1) != wordsOf(command, 2), command.c_str());
        }
    }

    void theLaunchedProgramComesLast() {
        const QStringList words = wordsOf(record::launchProfileCommand());
        QCOMPARE(words.last(4), (QStringList{"--launch", "--", "./app", "ARGS"}));
    }

    void aCaptureRunsAsRootAndLetsThroughWhatIsDecoded() {
        using namespace kdebug;
        constexpr int kHex = 16;
        std::vector<std::uint32_t> subclasses{kMachTraps, kDiskIo, kSystemCalls, kSignposts};
        for (const EventId id : {kInterrupt, kFault, kSwitch, kPathLookup, kProcessExit, kImageMapA,
                                 kLaunch, kNapRequested, kProcessPolicy, kSocketRead}) {
            subclasses.push_back(numberOf(id) >> 16U);
        }
        for (const std::string& command : captures()) {
            QCOMPARE(wordsOf(command).first(2), (QStringList{"sudo", "ktrace"}));
            const QStringList filter = valueAfter("-f", command).split(',');
            QVERIFY(filter.contains("C0x07"));
            for (const std::uint32_t subclass : subclasses) {
                const QString term = QString("S0x%1").arg(subclass, 4, kHex, QChar('0'));
                QVERIFY2(filter.contains(term), qPrintable(term));
            }
        }
    }

    void aPathStaysOneWord() {
        const std::string path = "it's $(echo a) *.trace";
        QCOMPARE(valueAfter("--input", record::exportTableCommand(path, 2, "thread-state")),
                 qt(path));
    }

    void theManualGivesTheSameCommands() {
        const QRegularExpression recording(
            "(sudo )?(xcrun xctrace record|ktrace dump|ktrace artrace|spindump PID) [^`\n]*");
        const std::vector<std::string> known = recordingsToFiles();
        int count = 0;
        for (const QRegularExpressionMatch& match : recording.globalMatch(textOfManual())) {
            QVERIFY2(std::ranges::count(known, match.captured().toStdString()) == 1,
                     qPrintable(match.captured()));
            ++count;
        }
        QVERIFY(count > 0);
    }
};

CORELANE_TEST(RecordCommandsTest);
#include "commands_test.moc"
