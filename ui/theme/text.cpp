#include "ui/theme/text.h"

#include "ui/theme/theme.h"

#include <QLabel>
#include <QRegularExpression>

namespace corelane::ui {
namespace {

constexpr QChar kZeroWidthSpace(0x200B);

} // namespace

QString toHtml(std::string_view text) {
    constexpr int kComfortableRun = 3;
    constexpr int kLongestRun = 36;

    QString breakable;
    int run = 0;
    const QString plain = toQt(text);
    for (qsizetype i = 0; i < plain.size(); ++i) {
        const QChar c = plain[i];
        const bool endsWord = i + 1 == plain.size() || plain[i + 1].isSpace();
        const bool naturalBreak = !endsWord && run >= kComfortableRun &&
                                  QStringView(u"./[(").contains(c) &&
                                  breakable.back().isLetterOrNumber();
        if ((naturalBreak || run >= kLongestRun) && !c.isLowSurrogate() && !c.isSpace()) {
            breakable += kZeroWidthSpace;
            run = 0;
        }
        breakable += c;
        run = c.isSpace() ? 0 : run + 1;
    }
    static const QRegularExpression beforeUnit(R"((?<=\d) (?=%|[mµn]?s\b))");
    return breakable.toHtmlEscaped().replace(beforeUnit, "&nbsp;").replace('\n', "<br>");
}

QString withoutBreaks(QString selected) {
    // A label also gives the marks that Qt puts around each cell of a table.
    constexpr QChar kCellStart(0xFDD0);
    constexpr QChar kTableEnd(0xFDD1);
    for (const QChar lineEnd :
         {QChar(QChar::ParagraphSeparator), QChar(QChar::LineSeparator), kCellStart, kTableEnd}) {
        selected.replace(lineEnd, '\n');
    }
    return selected.remove(kZeroWidthSpace).replace(QChar::Nbsp, ' ');
}

QString toToolTip(const QString& plain) {
    constexpr int kLongestUnwrapped = 80;
    const QString wrapping = plain.size() > kLongestUnwrapped ? "normal" : "pre";
    return "<p style='white-space:" + wrapping + "'>" + toHtml(plain.toStdString()) + "</p>";
}

QString toMenuText(QString plain) {
    return plain.replace('&', "&&");
}

QString colored(const QString& html, const QColor& color) {
    return QString("<span style='color:%1'>%2</span>").arg(color.name(), html);
}

QFont scaledFont(QFont font, double factor, QFont::Weight weight) {
    if (font.pixelSize() > 0) {
        font.setPixelSize(qRound(font.pixelSize() * factor));
    } else {
        font.setPointSizeF(font.pointSizeF() * factor);
    }
    font.setWeight(weight);
    return font;
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    setRole(label, role);
    return label;
}

QLabel* makeParagraph(const QString& html) {
    auto* label = new QLabel(html);
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextBrowserInteraction);
    label->setMinimumWidth(1);
    return label;
}

} // namespace corelane::ui
