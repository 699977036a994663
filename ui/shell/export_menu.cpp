#include "ui/shell/export_menu.h"

#include "core/export/export.h"
#include "ui/shell/banner.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"
#include "ui/theme/text.h"

#include <QFileDialog>
#include <QMenu>
#include <QStatusBar>

namespace corelane::ui {
namespace {

void startExport(MainWindow& window, const ExportFormat& format, const QString& path) {
    constexpr int kMessageMs = 5000;
    // A runner for each export, since a later one must not cancel an earlier.
    auto* jobs = new JobRunner(&window);
    QObject::connect(jobs, &JobRunner::failed, window.findChild<Banner*>(), &Banner::display);
    QObject::connect(jobs, &JobRunner::failed, window.statusBar(), &QStatusBar::clearMessage);
    QObject::connect(jobs, &JobRunner::failed, jobs, &QObject::deleteLater);
    window.statusBar()->showMessage(QObject::tr("Writing %1…").arg(path));
    jobs->start(
        [trace = window.state().document()->trace, selection = window.state().selection(),
         samples = window.workspace().flameSamples(), format, path](Progress&) {
            exportToFile(toPath(path), format, {*trace, selection, samples});
            return path;
        },
        [&window, jobs](const QString& written) {
            window.statusBar()->showMessage(QObject::tr("Wrote %1").arg(written), kMessageMs);
            jobs->deleteLater();
        });
}

void chooseFile(MainWindow& window, const ExportFormat& format) {
    const QString extension = toQt(format.extension);
    auto* dialog = new QFileDialog(&window, QObject::tr("Export the selection"), {},
                                   QString("%1 (*.%2)").arg(toQt(format.title), extension));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(extension);
    dialog->selectFile("selection." + extension);
    QObject::connect(dialog, &QFileDialog::fileSelected, &window,
                     [&window, format](const QString& path) { startExport(window, format, path); });
    dialog->open();
}

} // namespace

void addExportMenu(QMenu& parent, MainWindow& window) {
    QMenu* menu = parent.addMenu(QObject::tr("&Export"));
    for (const ExportFormat& format : exportFormats()) {
        QAction* item = menu->addAction(toQt(format.title) + "…");
        item->setObjectName("export " + toQt(format.name));
        QObject::connect(item, &QAction::triggered, &window,
                         [&window, format] { chooseFile(window, format); });
    }
    menu->setEnabled(false);
    QObject::connect(&window.state(), &ViewState::opened, menu, [menu] { menu->setEnabled(true); });
}

} // namespace corelane::ui
