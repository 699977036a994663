#include "ui/shell/settings.h"

#include <QCoreApplication>
#include <QSettings>

namespace corelane::ui::settings {
namespace {

constexpr const char* kSymbolFolders = "symbols/folders";
constexpr const char* kShortNames = "symbols/shortNames";
constexpr const char* kTheme = "appearance/theme";
constexpr const char* kGeometry = "window/geometry";
constexpr const char* kTimelineWidth = "layout/timelineWidth";
constexpr const char* kTimelineHeight = "layout/timelineHeight";
constexpr const char* kFindingsHeight = "layout/findingsHeight";
constexpr const char* kNameWidth = "layout/nameWidth";
constexpr const char* kLastFolder = "files/lastFolder";
constexpr const char* kRecent = "files/recent";
constexpr const char* kRecentPaths = "paths";

constexpr qsizetype kMaxRecent = 10;
/// In the order of ThemeChoice.
constexpr std::array kThemeNames{"system", "light", "dark"};

/// A text file on every system, under $XDG_CONFIG_HOME or else ~/.config.
QSettings store() {
    return QSettings(QSettings::IniFormat, QSettings::UserScope, "Corelane",
                     QCoreApplication::applicationName());
}

/// None also for a value that somebody's editor has spoilt.
std::optional<double> shareAt(const char* key) {
    const double share = store().value(key).toDouble();
    return share > 0 && share < 1 ? std::optional(share) : std::nullopt;
}

void setShare(const char* key, std::optional<double> share) {
    share ? store().setValue(key, *share) : store().remove(key);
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

ThemeChoice theme() {
    const auto* const name = std::ranges::find(kThemeNames, store().value(kTheme).toString(),
                                               [](const char* text) { return QString(text); });
    return name == kThemeNames.end() ? ThemeChoice::System
                                     : static_cast<ThemeChoice>(name - kThemeNames.begin());
}

void setTheme(ThemeChoice choice) {
    store().setValue(kTheme, kThemeNames.at(indexOf(choice)));
}

QByteArray windowGeometry() {
    return store().value(kGeometry).toByteArray();
}

void setWindowGeometry(const QByteArray& geometry) {
    store().setValue(kGeometry, geometry);
}

Division division() {
    return {shareAt(kTimelineWidth), shareAt(kTimelineHeight), shareAt(kFindingsHeight)};
}

void setDivision(const Division& division) {
    setShare(kTimelineWidth, division.timelineWidth);
    setShare(kTimelineHeight, division.timelineHeight);
    setShare(kFindingsHeight, division.findingsHeight);
}

std::optional<int> nameWidth() {
    const int width = store().value(kNameWidth).toInt();
    return width > 0 ? std::optional(width) : std::nullopt;
}

void setNameWidth(int width) {
    store().setValue(kNameWidth, width);
}

QString lastFolder() {
    return store().value(kLastFolder).toString();
}

void setLastFolder(const QString& folder) {
    store().setValue(kLastFolder, folder);
}

QList<QStringList> recentRecordings() {
    QSettings settings = store();
    QList<QStringList> recordings;
    const int count = settings.beginReadArray(kRecent);
    for (int i = 0; i < count && i < kMaxRecent; ++i) {
        settings.setArrayIndex(i);
        recordings << settings.value(kRecentPaths).toStringList();
    }
    settings.endArray();
    recordings.removeAll(QStringList());
    return recordings;
}

void addRecentRecording(const QStringList& paths) {
    QList<QStringList> recordings = recentRecordings();
    recordings.removeAll(paths);
    recordings.prepend(paths);
    QSettings settings = store();
    settings.beginWriteArray(kRecent);
    for (int i = 0; i < std::min(recordings.size(), kMaxRecent); ++i) {
        settings.setArrayIndex(i);
        settings.setValue(kRecentPaths, recordings[i]);
    }
    settings.endArray();
}

void clearRecentRecordings() {
    store().remove(kRecent);
}

} // namespace corelane::ui::settings
