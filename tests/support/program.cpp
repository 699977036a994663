#include "tests/support/program.h"

#include <QFile>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <thread>
#include <vector>

// NOLINTNEXTLINE(readability-redundant-declaration): no header of macOS declares it.
extern "C" char** environ;

namespace corelane::test {
namespace {

/// Not with QProcess, whose clone() with shared memory stops ThreadSanitizer.
int runShell(const QStringList& arguments) {
    std::vector<QByteArray> words{"sh"};
    for (const QString& argument : arguments) {
        words.push_back(QFile::encodeName(argument));
    }
    std::vector<char*> argv(words.size() + 1, nullptr);
    std::ranges::transform(words, argv.begin(), [](QByteArray& word) { return word.data(); });

    pid_t child = 0;
    int ending = 0;
    if (posix_spawn(&child, "/bin/sh", nullptr, nullptr, argv.data(), environ) != 0 ||
        waitpid(child, &ending, 0) != child || !WIFEXITED(ending)) {
        qFatal("The shell did not run to its end");
    }
    return WEXITSTATUS(ending);
}

QString textOf(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("Cannot read %s", qPrintable(path));
    }
    return QString::fromUtf8(file.readAll());
}

} // namespace

QJsonObject ProgramResult::json() const {
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

ProgramResult runProcess(const QString& path, const QStringList& arguments,
                         const QByteArray& input) {
    const QTemporaryDir folder;
    QFile in(folder.filePath("in"));
    if (!in.open(QIODevice::WriteOnly) || in.write(input) != input.size() || !in.flush()) {
        qFatal("Cannot write %s", qPrintable(in.fileName()));
    }
    const QString script = R"(cat "$0/in" | "$@" >"$0/out" 2>"$0/err")";
    const int status = runShell(QStringList{"-c", script, folder.path(), path} + arguments);
    return {status, textOf(folder.filePath("out")), textOf(folder.filePath("err"))};
}

ProgramResult runProgram(const QString& name, const QStringList& arguments,
                         const QByteArray& input) {
    return runProcess(QString(CORELANE_PROGRAMS "/") + name, arguments, input);
}

ProgramResult runOnTerminal(const QStringList& arguments, unsigned short columns) {
    QFile screen;
    if (!screen.open(posix_openpt(O_RDWR | O_NOCTTY), QFile::ReadOnly | QFile::Unbuffered,
                     QFile::AutoCloseHandle) ||
        grantpt(screen.handle()) != 0 || unlockpt(screen.handle()) != 0) {
        return {};
    }
    const QString device = ptsname(screen.handle());
    QFile terminal; // Held open until the program has ended, so that reading ends only then.
    winsize size{.ws_row = 24, .ws_col = columns, .ws_xpixel = 0, .ws_ypixel = 0};
    if (!terminal.open(open(qPrintable(device), O_RDWR | O_NOCTTY), QFile::WriteOnly,
                       QFile::AutoCloseHandle) ||
        ioctl(terminal.handle(), TIOCSWINSZ, &size) != 0) {
        return {};
    }
    QByteArray output;
    std::thread reader([&] {
        std::array<char, 4096> buffer{};
        for (ssize_t count = 0;
             (count = read(screen.handle(), buffer.data(), buffer.size())) > 0;) {
            output.append(buffer.data(), count);
        }
    });
    const int status = runShell(
        QStringList{"-c", R"("$@" >"$0" 2>&1)", device, CORELANE_PROGRAMS "/corelane-cli"} +
        arguments);
    tcdrain(terminal.handle());
    terminal.close();
    reader.join();
    return {status, QString::fromUtf8(output).remove('\r'), {}};
}

QStringList readingCommands() {
    QStringList commands{"fold --weight --threads", "fold --wall", "events --json",
                         "compare --before-to 1ms --json"};
    for (const QString command :
         {"summary", "diagnose", "top", "states", "preemptions", "wakeups", "syscalls", "resources",
          "residency", "images", "power", "call-counts", "execs", "spans", "intervals", "launch",
          "hitches", "memory", "transitions"}) {
        commands << command + " --all --json";
    }
    for (const QString format : {"svg", "folded", "gecko", "chrome", "csv"}) {
        commands << "export -o - --format " + format;
    }
    return commands;
}

} // namespace corelane::test
