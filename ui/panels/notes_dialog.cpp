#include "ui/panels/notes_dialog.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace corelane::ui {

void showNotes(const Trace& trace, QWidget* parent) {
    const QString row = "<tr><td align=right style='white-space:nowrap'>%1</td><td>%2</td></tr>";
    QString html = "<h3>" + QObject::tr("Notes") + "</h3><table cellpadding=4>";
    for (const Note& note : trace.notes.all()) {
        const QColor color = note.severity == Severity::Warning ? theme().warning : theme().text;
        html += row.arg(colored(toQt(formatCount(note.count)) + " ×", theme().muted),
                        colored(toHtml(note.message), color));
    }
    html += "</table><h3>" + QObject::tr("Tables") + "</h3><table cellpadding=4>";
    for (const TableInfo& table : trace.tables) {
        const QString use =
            table.used ? QString() : colored(QObject::tr(" · not used"), theme().muted);
        html += row.arg(colored(toQt(countOf(table.rows, "row")), theme().muted),
                        toHtml(table.name) + use);
    }
    showTextDialog(QObject::tr("Import notes"), html + "</table>", parent);
}

void showTextDialog(const QString& title, const QString& html, QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* text = new QTextBrowser;
    text->setFrameShape(QFrame::NoFrame);
    text->document()->setDocumentMargin(12);
    text->setHtml(html);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(text);
    layout->addWidget(buttons);
    dialog->resize(680, 560);
    dialog->show();
}

} // namespace corelane::ui
