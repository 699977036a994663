#include "ui/stacks/source_file.h"

#include "core/base/text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QObject>

namespace corelane::ui {
namespace {

constexpr qint64 kLargestFile = 16'000'000;
constexpr qsizetype kLongestLine = 1000;

QString locate(const QString& recordedPath, const QString& folder) {
    const QStringList parts = QDir::cleanPath(recordedPath).split('/', Qt::SkipEmptyParts);
    for (qsizetype first = 0; first < parts.size() && !folder.isEmpty(); ++first) {
        QString path = QDir(folder).filePath(parts.mid(first).join('/'));
        if (parts[first] != ".." && QFileInfo(path).isFile()) {
            return path;
        }
    }
    // A relative path is of the folder that the compiler ran in, which is not known.
    const QFileInfo recorded(recordedPath);
    return recordedPath.startsWith('/') && recorded.isFile() ? recordedPath : QString();
}

std::string printableLine(const QByteArray& line) {
    constexpr std::size_t kTabWidth = 4;
    std::string text;
    for (const char c : line.left(kLongestLine)) {
        text.append(c == '\t' ? kTabWidth - text.size() % kTabWidth : 1, c == '\t' ? ' ' : c);
    }
    return printable(text);
}

} // namespace

SourceFile readSource(const QString& recordedPath, const QString& folder) {
    SourceFile source{locate(recordedPath, folder)};
    QFile file(source.path);
    if (source.path.isEmpty()) {
        source.problem = QObject::tr("is not on this computer");
    } else if (file.size() > kLargestFile) {
        source.problem = QObject::tr("is too large to show");
    } else if (!file.open(QFile::ReadOnly | QFile::Text)) {
        source.problem = QObject::tr("cannot be read (%1)").arg(file.errorString());
    } else if (QByteArray bytes = file.read(file.size()); bytes.isEmpty() || bytes.contains('\0')) {
        source.problem = QObject::tr("holds no text");
    } else {
        bytes.chop(bytes.endsWith('\n') ? 1 : 0);
        for (const QByteArray& line : bytes.split('\n')) {
            source.lines.push_back(printableLine(line));
        }
    }
    return source;
}

} // namespace corelane::ui
