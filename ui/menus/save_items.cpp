#include "ui/menus/save_items.h"

#include "core/base/text.h"
#include "core/load/save.h"
#include "ui/files/saving.h"
#include "ui/menus/actions.h"
#include "ui/shell/main_window.h"

namespace corelane::ui {
namespace {

FileWriter writerOfOpenRecording(MainWindow& window, bool anonymise) {
    return [trace = window.state().document()->trace,
            request = withStandingFolders(window.loader().current()),
            annotations = window.state().annotations(),
            anonymise](const std::filesystem::path& path, Progress& progress) {
        return join(
            saveTrace(path,
                      {*trace, request.paths, request.options(), anonymise, false, annotations},
                      progress),
            " ");
    };
}

void save(MainWindow& window, bool anonymise) {
    const QString name = window.loader().current().name().section('.', 0, 0);
    const SaveQuestion question{anonymise ? QObject::tr("Save without paths, user and host names")
                                          : QObject::tr("Save the recording"),
                                QObject::tr("Corelane file"), name, "corelane", true};
    saveFile(window, question,
             [&window, anonymise] { return writerOfOpenRecording(window, anonymise); });
}

} // namespace

void addSaveItems(QMenu* menu, MainWindow& window) {
    enableWhileOpen(addItem(menu, QObject::tr("Sa&ve…"), {QKeySequence("Ctrl+S")},
                            [&window] { save(window, false); }),
                    window.state());
    enableWhileOpen(
        addItem(menu, QObject::tr("Save A&nonymised…"), {}, [&window] { save(window, true); }),
        window.state());
}

} // namespace corelane::ui
