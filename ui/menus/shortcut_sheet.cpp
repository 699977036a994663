#include "ui/menus/shortcut_sheet.h"

#include "ui/menus/menu_items.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QAction>
#include <QDialogButtonBox>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace corelane::ui {
namespace {

constexpr QSize kSheetSize(1080, 760);
constexpr std::size_t kColumns = 3;

struct Line {
    QString purpose;
    QString how;
};

struct Section {
    QString title;
    std::vector<Line> lines{};
};

Section gestures() {
    const auto tr = [](const char* text) {
        return ShortcutSheet::tr(text);
    };
    return {tr("Mouse"),
            {{tr("Select a range"), tr("Drag")},
             {tr("Inspect"), tr("Click")},
             {tr("Zoom"), tr("Ctrl or ⌘ wheel, pinch")},
             {tr("Zoom to a range"), tr("Alt-drag")},
             {tr("Zoom to an interval or row"), tr("Double-click")},
             {tr("Pan"), tr("Shift-drag, right-drag")},
             {tr("Back and forward"), tr("Side buttons")}}};
}

std::vector<Section> sectionsOf(const QMenuBar& bar) {
    std::vector<Section> sections;
    for (const MenuItem& item : menuItemsOf(bar)) {
        const QStringList keys = keysOf(*item.action);
        if (keys.isEmpty()) {
            continue;
        }
        if (sections.empty() || sections.back().title != item.menus.front()) {
            sections.push_back({item.menus.front()});
        }
        const QString purpose = (item.menus.mid(1) << item.text).join(" › ").remove("…");
        sections.back().lines.push_back({purpose, keys.join(QString(3, QChar::Nbsp))});
    }
    sections.push_back(gestures());
    return sections;
}

QString htmlOf(const Section& section) {
    QString html = "<tr><td colspan=2 style='font-weight:600; padding-top:10px'>" +
                   section.title.toHtmlEscaped() + "</td></tr>";
    for (const Line& line : section.lines) {
        html +=
            QString("<tr><td>%1</td><td align=right style='white-space:nowrap'>%2</td></tr>")
                .arg(line.purpose.toHtmlEscaped(), colored(line.how.toHtmlEscaped(), theme().link));
    }
    return html;
}

/// Each section goes into the column that is shortest so far.
QString inColumns(const std::vector<Section>& sections) {
    std::array<QString, kColumns> columns;
    std::array<std::size_t, kColumns> lengths{};
    for (const Section& section : sections) {
        const auto shortest =
            static_cast<std::size_t>(std::ranges::min_element(lengths) - lengths.begin());
        columns[shortest] += htmlOf(section);
        lengths[shortest] += section.lines.size() + 2;
    }
    QString html = "<table width=100%><tr>";
    for (const QString& column : columns) {
        html +=
            "<td width=33% style='padding:0 12px'><table width=100% cellspacing=0 cellpadding=1>" +
            column + "</table></td>";
    }
    return html + "</tr></table>";
}

} // namespace

ShortcutSheet::ShortcutSheet(const QMenuBar& bar, QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Keyboard and mouse"));
    auto* text = new QTextBrowser;
    text->setAccessibleName(windowTitle());
    text->setFrameShape(QFrame::NoFrame);
    text->setHtml(inColumns(sectionsOf(bar)));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(text);
    layout->addWidget(buttons);
    resize(kSheetSize.boundedTo(parent->size() * 0.95));
}

} // namespace corelane::ui
