#pragma once

#include <QJsonObject>
#include <QStringList>

namespace corelane::test {

struct ProgramResult {
    int status = -1;
    QString out;
    QString err;

    QJsonObject json() const;
};

/// Runs any program to its end, with `input` on a pipe. A signal gives a status above 128.
ProgramResult runProcess(const QString& path, const QStringList& arguments,
                         const QByteArray& input = {});

/// Runs one of the project's built programs.
ProgramResult runProgram(const QString& name, const QStringList& arguments,
                         const QByteArray& input = {});

/// Runs corelane-cli on a terminal that is so many characters wide. `out` has both of its streams.
ProgramResult runOnTerminal(const QStringList& arguments, unsigned short columns);

/// Every command of the command line that reads a recording, with flags that make it say all it
/// can.
QStringList readingCommands();

} // namespace corelane::test
