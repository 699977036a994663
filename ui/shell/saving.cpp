#include "ui/shell/saving.h"

#include "ui/shell/banner.h"
#include "ui/shell/main_window.h"

#include <QFileDialog>
#include <QStatusBar>

namespace corelane::ui {
namespace {

void startWriting(MainWindow& window, const QString& path, const FileWriter& write) {
    // A runner for each file, since a later one must not cancel an earlier.
    auto* jobs = new JobRunner(&window);
    QObject::connect(jobs, &JobRunner::failed, &window.banner(), &Banner::display);
    QObject::connect(jobs, &JobRunner::failed, window.statusBar(), &QStatusBar::clearMessage);
    QObject::connect(jobs, &JobRunner::failed, jobs, &QObject::deleteLater);
    window.statusBar()->showMessage(QObject::tr("Writing %1…").arg(path));
    jobs->start(
        [write, path](Progress& progress) {
            write(toPath(path), progress);
            return path;
        },
        [&window, jobs](const QString& written) {
            window.announce(QObject::tr("Wrote %1").arg(written));
            jobs->deleteLater();
        });
}

} // namespace

void saveFile(MainWindow& window, const SaveQuestion& question,
              const std::function<FileWriter()>& prepare) {
    auto* dialog = new QFileDialog(&window, question.title, {},
                                   QString("%1 (*.%2)").arg(question.format, question.extension));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(question.extension);
    dialog->selectFile(question.baseName + "." + question.extension);
    QObject::connect(
        dialog, &QFileDialog::fileSelected, &window,
        [&window, prepare](const QString& path) { startWriting(window, path, prepare()); });
    dialog->open();
}

} // namespace corelane::ui
