#pragma once

#include <QStringList>

/// What the window remembers from one run to the next.
namespace corelane::ui::settings {

QStringList symbolFolders();
void setSymbolFolders(const QStringList& folders);

bool shortNames();
void setShortNames(bool on);

} // namespace corelane::ui::settings
