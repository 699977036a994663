#pragma once

#include <QColor>
#include <QFont>
#include <QString>

#include <string_view>

class QLabel;

namespace corelane::ui {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Escaped for rich text. Long words get places to break, so that they cannot widen a panel, and a
/// number stays on one line with its unit.
QString toHtml(std::string_view text);

/// Text that was selected in such rich text, without what toHtml put in.
QString withoutBreaks(QString selected);

/// For a tooltip, which would otherwise guess whether the text is markup.
QString toToolTip(const QString& plain);

/// For a menu item, a button or a tab, which would otherwise take & for a mnemonic.
QString toMenuText(QString plain);

QString colored(const QString& html, const QColor& color);

/// The font, scaled, whether its size is in points or in pixels.
QFont scaledFont(QFont font, double factor, QFont::Weight weight = QFont::Normal);

/// A label of plain text, with a role from resources/style.qss.
QLabel* makeLabel(const QString& text, const char* role = "");

/// A label of rich text that wraps, can be selected, and never asks for more width.
QLabel* makeParagraph(const QString& html = {});

} // namespace corelane::ui
