#include "tests/support/program.h"

#include <QJsonDocument>
#include <QProcess>

namespace corelane::test {

QJsonObject ProgramResult::json() const {
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

ProgramResult runProgram(const QString& name, const QStringList& arguments,
                         const QByteArray& input) {
    constexpr int kTimeoutMs = 120'000;
    QProcess process;
    process.start(QString(CORELANE_PROGRAMS "/") + name, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool ended =
        process.waitForFinished(kTimeoutMs) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

QStringList readingCommands() {
    QStringList commands{"fold --weight --threads", "fold --wall", "events --json",
                         "compare --before-to 1ms --json"};
    for (const QString command :
         {"summary", "diagnose", "top", "states", "preemptions", "wakeups", "syscalls", "resources",
          "residency", "images", "power", "call-counts", "execs", "spans"}) {
        commands << command + " --all --json";
    }
    for (const QString format : {"svg", "folded", "gecko", "chrome", "csv"}) {
        commands << "export -o - --format " + format;
    }
    return commands;
}

} // namespace corelane::test
