#include "ui/panels/import_panel.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

QString rowHtml(std::string_view count, const QString& html) {
    return QString("<tr><td width=110 align=right style='white-space:nowrap; padding-right:10px'>"
                   "%1</td><td>%2</td></tr>")
        .arg(colored(toHtml(count), theme().muted), html);
}

QString sectionHtml(const QString& title, const QString& rows) {
    return rows.isEmpty() ? QString()
                          : "<p style='font-weight:600; margin:6px 0 2px 0'>" + title +
                                "</p><table cellpadding=2>" + rows + "</table>";
}

QString notesHtml(const Notes& notes, Severity severity) {
    const QColor color = severity == Severity::Warning ? theme().warning : theme().text;
    QString rows;
    for (const Note& note : notes.all()) {
        if (note.severity == severity) {
            rows += rowHtml(formatCount(note.count) + " ×", colored(toHtml(note.message), color));
        }
    }
    return rows;
}

QString tablesHtml(const Trace& trace, bool used) {
    QString rows;
    for (const TableInfo& table : trace.tables) {
        if (table.used == used) {
            rows += rowHtml(countOf(table.rows, "row"), toHtml(table.name));
        }
    }
    return rows;
}

} // namespace

ImportPanel::ImportPanel(const ViewState& state) : state_(state) {
    constexpr int kMargin = 10;
    setObjectName("importNotes");
    setAccessibleName(tr("Import messages"));
    setFrameShape(QFrame::NoFrame);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    document()->setDocumentMargin(kMargin);
    connect(&state, &ViewState::opened, this, &ImportPanel::refresh);
    onThemeChange(this, [this] { refresh(); });
}

void ImportPanel::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    refresh();
}

void ImportPanel::refresh() {
    if (!isVisible() || !state_.isOpen()) {
        return;
    }
    const Trace& trace = state_.trace();
    const QString allWell = "<p>" + tr("The import skipped and repaired nothing.") + "</p>";
    setHtml((trace.notes.all().empty() ? allWell : QString()) +
            sectionHtml(tr("Warnings: some of the input is missing from the result"),
                        notesHtml(trace.notes, Severity::Warning)) +
            sectionHtml(tr("Routine messages"), notesHtml(trace.notes, Severity::Info)) +
            sectionHtml(tr("Tables read"), tablesHtml(trace, true)) +
            sectionHtml(tr("Tables not used"), tablesHtml(trace, false)));
}

} // namespace corelane::ui
