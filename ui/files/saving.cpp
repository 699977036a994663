#include "ui/files/saving.h"

#include "core/base/output_file.h"
#include "core/load/input_guard.h"
#include "ui/shell/banner.h"
#include "ui/shell/main_window.h"
#include "ui/theme/text.h"

#include <QFileDialog>
#include <QStatusBar>

namespace corelane::ui {
namespace {

FileWriter sparingInputs(MainWindow& window, FileWriter write) {
    return [inputs = window.loader().current().paths,
            write = std::move(write)](const std::filesystem::path& path, Progress& progress) {
        refuseToOverwriteInput(path, inputs);
        return write(path, progress);
    };
}

void startWriting(MainWindow& window, const QString& path, const FileWriter& write) {
    // A runner for each file, since a later one must not cancel an earlier.
    auto* jobs = new JobRunner(&window);
    QObject::connect(jobs, &JobRunner::failed, &window.banner(), &Banner::display);
    QObject::connect(jobs, &JobRunner::failed, window.statusBar(), &QStatusBar::clearMessage);
    QObject::connect(jobs, &JobRunner::failed, jobs, &QObject::deleteLater);
    window.statusBar()->showMessage(QObject::tr("Writing %1…").arg(path));
    jobs->start([write, path](Progress& progress) { return toQt(write(toPath(path), progress)); },
                [&window, jobs, path](const QString& lacking) {
                    window.announce(QObject::tr("Wrote %1").arg(path));
                    if (!lacking.isEmpty()) {
                        window.banner().display(lacking);
                    }
                    jobs->deleteLater();
                });
}

} // namespace

FileWriter csvWriterOf(RowSource rows) {
    return [rows = std::move(rows)](const std::filesystem::path& path, Progress& progress) {
        replaceFile(path, [&](std::ostream& out) { writeTableCsv(out, rows, progress); });
        return std::string();
    };
}

void saveFile(MainWindow& window, const SaveQuestion& question,
              const std::function<FileWriter()>& prepare) {
    auto* dialog = new QFileDialog(&window, question.title, {},
                                   QString("%1 (*.%2)").arg(question.format, question.extension));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(question.extension);
    dialog->selectFile(question.baseName + "." + question.extension);
    QObject::connect(dialog, &QFileDialog::fileSelected, &window,
                     [&window, prepare, question](const QString& path) {
                         startWriting(window, path,
                                      question.mayReplaceInput ? prepare()
                                                               : sparingInputs(window, prepare()));
                     });
    dialog->open();
}

} // namespace corelane::ui
