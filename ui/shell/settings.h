#pragma once

#include "ui/shell/division.h"
#include "ui/theme/theme.h"

#include <QStringList>

/// What the window remembers from one run to the next. docs/window.md lists the keys.
namespace corelane::ui::settings {

QStringList symbolFolders();
void setSymbolFolders(const QStringList& folders);

bool shortNames();
void setShortNames(bool on);

ThemeChoice theme();
void setTheme(ThemeChoice choice);

QByteArray windowGeometry();
void setWindowGeometry(const QByteArray& geometry);

Division division();
void setDivision(const Division& division);

std::optional<int> nameWidth();
void setNameWidth(int width);

/// Where the Open dialog starts.
QString lastFolder();
void setLastFolder(const QString& folder);

/// The paths of each recording, newest first.
QList<QStringList> recentRecordings();
void addRecentRecording(const QStringList& paths);
void clearRecentRecordings();

} // namespace corelane::ui::settings
