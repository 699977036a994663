#include "ui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QFontInfo>
#include <QIcon>
#include <QStyle>
#include <QWidget>

namespace corelane::ui {
namespace {

Theme lightTheme() {
    return {.canvas = QColor(0xFFFFFF),
            .panel = QColor(0xF4F5F7),
            .line = QColor(0xDDE1E6),
            .text = QColor(0x1F2430),
            .muted = QColor(0x646D7C),
            .link = QColor(0x2563EB),
            .warning = QColor(0xB45309),
            .alarm = QColor(0xDC2626),
            .nap = QColor(0x7C3AED),
            .waiting = QColor(0xF5A524),
            .blocked = QColor(0xC6CBD4),
            .otherProcesses = QColor(0x9AA3B2),
            .frameText = QColor(0x1F2430),
            .match = QColor(0xD9A7FF),
            .tiers = {QColor(0x4A6FA5), QColor(0x0D9488), QColor(0x2563EB), QColor(0xC2268B)},
            .frames = {QColor(0xE9E2D0), QColor(0xF9D889), QColor(0xD9DEE6), QColor(0xF6B6A0)},
            .phases = {QColor(0x2563EB), QColor(0x7DB3F5), QColor(0x4A6FA5), QColor(0xF5A524),
                       QColor(0x7C3AED), QColor(0x92400E), QColor(0x0D9488), QColor(0xB7E0C3),
                       QColor(0xDC2626), QColor(0xE9ECF0), QColor(0x6B7280), QColor(0xC2268B),
                       QColor(0xC6CBD4)},
            .hues = {QColor(0x2563EB), QColor(0xE07A8B), QColor(0x117733), QColor(0x88CCEE),
                     QColor(0x882255), QColor(0x52BFAC), QColor(0x2B1D73)},
            .priorities = {QColor(0xBFE3DA), QColor(0x6FC2CB), QColor(0x2B86C0), QColor(0x2A4AA5),
                           QColor(0x151B54), QColor(0x9AA3B2)}};
}

Theme darkTheme() {
    return {.canvas = QColor(0x15181E),
            .panel = QColor(0x1E222B),
            .line = QColor(0x313744),
            .text = QColor(0xE4E7EC),
            .muted = QColor(0x98A1B0),
            .link = QColor(0x7AA7FF),
            .warning = QColor(0xF5B04D),
            .alarm = QColor(0xFF6B6B),
            .nap = QColor(0xA379F7),
            .waiting = QColor(0xDB9420),
            .blocked = QColor(0x454C5B),
            .otherProcesses = QColor(0x697283),
            .frameText = QColor(0xF1F3F6),
            .match = QColor(0x8545C9),
            .tiers = {QColor(0x5B80B8), QColor(0x119C8F), QColor(0x3B76F0), QColor(0xCC3D9A)},
            .frames = {QColor(0x544F42), QColor(0x82641F), QColor(0x3B4351), QColor(0x8F4631)},
            .phases = {QColor(0x3B76F0), QColor(0x9CC6FA), QColor(0x5B80B8), QColor(0xDB9420),
                       QColor(0xA379F7), QColor(0xA9693A), QColor(0x119C8F), QColor(0x365C45),
                       QColor(0xF05252), QColor(0x262B35), QColor(0x8B94A3), QColor(0xCC3D9A),
                       QColor(0x454C5B)},
            .hues = {QColor(0x3B76F0), QColor(0xEE8FA0), QColor(0x1F8445), QColor(0x9AD6F5),
                     QColor(0xA8326E), QColor(0x52BFAC), QColor(0xE6DDFF)},
            .priorities = {QColor(0x353F8C), QColor(0x2F66C4), QColor(0x3FA3D6), QColor(0x8AD5D8),
                           QColor(0xE0F5E9), QColor(0x697283)}};
}

Theme& currentTheme() {
    static Theme current = lightTheme();
    return current;
}

ThemeChoice& currentChoice() {
    static ThemeChoice choice = ThemeChoice::System;
    return choice;
}

/// Its name is that of the theme in use, which gives a signal for each change.
QObject& announcer() {
    static QObject object;
    return object;
}

/// Qt 6.4 has no hint for this, but its own palette is the desktop's.
bool systemIsDark() {
    QApplication::setPalette(QPalette()); // With no colour set, it takes back the theme's.
    const QPalette system = QApplication::palette();
    return system.window().color().lightness() < system.text().color().lightness();
}

QPalette paletteOf(const Theme& colors) {
    QPalette palette(colors.panel, colors.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.muted);
    }
    palette.setColor(QPalette::Base, colors.canvas);
    palette.setColor(QPalette::AlternateBase, colors.panel);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Link, colors.link);
    palette.setColor(QPalette::Highlight, colors.of(CoreTier::Performance));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

QString styleSheetOf(const Theme& colors) {
    QFile file(":/style.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@canvas", colors.canvas},   {"@panel", colors.panel}, {"@line", colors.line},
        {"@text", colors.text},       {"@muted", colors.muted}, {"@link", colors.link},
        {"@warning", colors.warning}, {"@alarm", colors.alarm}, {"@nap", colors.nap},
        {"@blocked", colors.blocked}};
    for (const auto& [name, color] : names) {
        sheet.replace(name, color.name());
    }
    return sheet.replace("@fixedFont",
                         QFontInfo(QFontDatabase::systemFont(QFontDatabase::FixedFont)).family());
}

/// Where no desktop chooses a font, Qt falls back on a wide one that crowds the lanes.
void preferCompactFont() {
    QFont font = QApplication::font();
    const bool fallback = font.family() == "Sans Serif" || font.family().startsWith("DejaVu");
    if (fallback && QFontDatabase::hasFamily("Inter")) {
        constexpr int kPixelSize = 13;
        font.setFamily("Inter");
        font.setPixelSize(kPixelSize);
        // Inter's shaping would turn the x of 0x1a2b into a multiplication sign.
        font.setStyleStrategy(QFont::PreferNoShaping);
        QApplication::setFont(font);
    }
}

} // namespace

void applyTheme(ThemeChoice choice) {
    const bool dark = choice == ThemeChoice::System ? systemIsDark() : choice == ThemeChoice::Dark;
    currentChoice() = choice;
    currentTheme() = dark ? darkTheme() : lightTheme();

    if (announcer().objectName().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setWindowIcon(QIcon(":/corelane.svg"));
        preferCompactFont();
    }
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
    announcer().setObjectName(dark ? "dark" : "light");
}

ThemeChoice themeChoice() {
    return currentChoice();
}

void onThemeChange(QObject* receiver, std::function<void()> handler) {
    QObject::connect(&announcer(), &QObject::objectNameChanged, receiver, std::move(handler));
}

const Theme& theme() {
    return currentTheme();
}

QColor mix(const QColor& from, const QColor& to, double share) {
    const auto between = [share](int a, int b) {
        return qRound(a + (b - a) * share);
    };
    return {between(from.red(), to.red()), between(from.green(), to.green()),
            between(from.blue(), to.blue())};
}

QColor withAlpha(QColor color, double alpha) {
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

void setRole(QWidget* widget, const char* role) {
    widget->setProperty("role", role);
    widget->setAttribute(Qt::WA_StyledBackground);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

} // namespace corelane::ui
