#include "ui/menus/edit_menu.h"

#include "core/base/text.h"
#include "ui/files/drop_handler.h"
#include "ui/menus/actions.h"
#include "ui/menus/command_palette.h"
#include "ui/shell/main_window.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/workspace.h"
#include "ui/tables/row_copy.h"
#include "ui/tables/table_panel.h"
#include "ui/theme/text.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTextDocumentFragment>
#include <QTextEdit>

namespace corelane::ui {
namespace {

QString selectedTextIn(const QWidget* widget) {
    if (const auto* label = qobject_cast<const QLabel*>(widget)) {
        return label->selectedText();
    }
    if (const auto* line = qobject_cast<const QLineEdit*>(widget)) {
        return line->selectedText();
    }
    if (const auto* rich = qobject_cast<const QTextEdit*>(widget)) {
        return rich->textCursor().selection().toPlainText();
    }
    const auto* plain = qobject_cast<const QPlainTextEdit*>(widget);
    return plain != nullptr ? plain->textCursor().selection().toPlainText() : QString();
}

void copyRows(MainWindow& window, const QAbstractItemView& view) {
    const CopiedRows rows = selectedRowsOf(view);
    const QString count = toQt(countOf(static_cast<std::uint64_t>(rows.copied), "row"));
    QApplication::clipboard()->setText(rows.text);
    window.announce(
        rows.copied == rows.selected
            ? QObject::tr("Copied %1").arg(count)
            : QObject::tr("Copied only the first %1. Export the table for all.").arg(count));
}

void copy(MainWindow& window) {
    const auto* view = qobject_cast<const QAbstractItemView*>(window.focusWidget());
    if (view != nullptr && view->selectionModel()->hasSelection()) {
        copyRows(window, *view);
    } else if (const QString text = selectedTextIn(window.focusWidget()); !text.isEmpty()) {
        QApplication::clipboard()->setText(withoutBreaks(text));
    } else {
        window.announce(QObject::tr("Select rows of a table, or some text, to copy."));
    }
}

void paste(MainWindow& window) {
    const QMimeData nothing;
    const QMimeData* data = QApplication::clipboard()->mimeData();
    window.dropHandler().receive(data != nullptr ? *data : nothing);
}

void openPalette(MainWindow& window) {
    std::vector<Command> commands = menuCommands(*window.menuBar());
    if (window.state().isOpen()) {
        std::ranges::move(processCommands(window.state()), std::back_inserter(commands));
        std::ranges::move(threadCommands(window.state()), std::back_inserter(commands));
    }
    window.commandPalette().open(QObject::tr("Type a command, a process or a thread"),
                                 std::move(commands));
}

} // namespace

void addEditMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&Edit"));
    QAction* copyItem =
        addItem(menu, QObject::tr("&Copy"), {QKeySequence("Ctrl+C")}, [&window] { copy(window); });
    for (TablePanel* table : window.workspace().findChildren<TablePanel*>()) {
        QObject::connect(table, &TablePanel::copyRequested, copyItem, &QAction::trigger);
    }
    addItem(menu, QObject::tr("&Paste a Recording"), {QKeySequence("Ctrl+V")},
            [&window] { paste(window); });
    menu->addSeparator();
    enableWhileOpen(addItem(menu, QObject::tr("&Search"), {QKeySequence("Ctrl+F"), Qt::Key_Slash},
                            [&window] { window.topBar().focusSearch(); }),
                    window.state());
    addItem(menu, QObject::tr("Command Pa&lette…"),
            {QKeySequence("Ctrl+K"), QKeySequence("Ctrl+Shift+P")},
            [&window] { openPalette(window); });
}

} // namespace corelane::ui
