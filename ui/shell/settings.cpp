#include "ui/shell/settings.h"

#include <QCoreApplication>
#include <QSettings>

namespace corelane::ui::settings {
namespace {

constexpr const char* kSymbolFolders = "symbols/folders";
constexpr const char* kShortNames = "symbols/shortNames";

/// By the program's name, so that the tests never read or change a user's own settings.
QSettings store() {
    return QSettings(QSettings::IniFormat, QSettings::UserScope, "Corelane",
                     QCoreApplication::applicationName());
}

} // namespace

QStringList symbolFolders() {
    return store().value(kSymbolFolders).toStringList();
}

void setSymbolFolders(const QStringList& folders) {
    store().setValue(kSymbolFolders, folders);
}

bool shortNames() {
    return store().value(kShortNames, false).toBool();
}

void setShortNames(bool on) {
    store().setValue(kShortNames, on);
}

} // namespace corelane::ui::settings
