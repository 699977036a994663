#include "ui/shell/saved_layout.h"

#include "ui/shell/main_window.h"
#include "ui/shell/settings.h"
#include "ui/shell/workspace.h"

#include <QDir>
#include <QFileInfo>

namespace corelane::ui {
namespace {

void rememberFiles(const OpenRequest& request) {
    if (!request.canBeRepeated() || !request.pasted.empty()) {
        return;
    }
    QStringList paths;
    for (const std::filesystem::path& path : request.paths) {
        paths << QDir::cleanPath(QFileInfo(QFile::decodeName(path.c_str())).absoluteFilePath());
    }
    settings::addRecentRecording(paths);
    settings::setLastFolder(QFileInfo(paths.front()).absolutePath());
}

} // namespace

QSize firstWindowSize(QSize screen) {
    constexpr QSize kFrame(16, 48);
    return kUsualWindowSize.boundedTo(screen - kFrame);
}

void keepLayoutInSettings(MainWindow& window) {
    window.restoreGeometry(settings::windowGeometry());
    window.workspace().setDivision(settings::division());
    QObject::connect(&window, &MainWindow::closing, &window, [&window] {
        settings::setWindowGeometry(window.saveGeometry());
        window.loader().rememberOpenRecording();
    });
    window.loader().rememberRecordings();
    window.state().setNameWidth(settings::nameWidth().value_or(kUsualNameWidth));
    QObject::connect(&window.state(), &ViewState::nameWidthChanged, &window,
                     [&window] { settings::setNameWidth(window.state().nameWidth()); });
    QObject::connect(&window.workspace(), &Workspace::divided, &window, settings::setDivision);
    QObject::connect(&window.loader(), &Loader::loaded, &window,
                     [&window] { rememberFiles(window.loader().current()); });
}

} // namespace corelane::ui
