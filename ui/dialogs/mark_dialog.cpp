#include "ui/dialogs/mark_dialog.h"

#include "core/base/text.h"
#include "ui/dialogs/dialog_buttons.h"
#include "ui/theme/text.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace corelane::ui {

MarkDialog::MarkDialog(const Mark& mark, MarkList& marks, QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Mark %1").arg(
        toQt(mark.range.empty() ? formatTime(mark.range.start, 1us) : formatRange(mark.range))));
    auto* name = new QLineEdit(toQt(mark.name));
    name->selectAll();
    auto* note = new QPlainTextEdit(toQt(mark.note));
    note->setTabChangesFocus(true);
    note->setMaximumHeight(5 * fontMetrics().height());
    auto* form = new QFormLayout(this);
    form->setSpacing(10);
    form->addRow(tr("Name"), name);
    form->addRow(tr("Note"), note);
    form->addRow(makeDialogButtons(this));
    setMinimumWidth(420);

    connect(this, &QDialog::accepted, &marks, [mark, &marks, name, note] {
        const std::string given = printable(name->text().trimmed().toStdString());
        marks.remove(mark);
        marks.add({mark.range, given.empty() ? mark.name : given,
                   printableLines(note->toPlainText().trimmed().toStdString())});
    });
}

} // namespace corelane::ui
