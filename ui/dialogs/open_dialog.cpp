#include "ui/dialogs/open_dialog.h"

#include "core/base/paths.h"
#include "core/load/input_files.h"
#include "ui/files/loader.h"

namespace corelane::ui {

OpenDialog::OpenDialog(const QString& folder, QWidget* parent)
    : QFileDialog(parent, tr("Open a .trace bundle, or the files of one recording"), folder) {
    setAttribute(Qt::WA_DeleteOnClose);
    setFileMode(ExistingFiles);
#ifndef Q_OS_MACOS
    // A desktop's own dialog can only walk into a folder, never return it beside files.
    setOption(DontUseNativeDialog);
#endif
    connect(this, &QFileDialog::filesSelected, this, &OpenDialog::picked);
    connect(this, &QFileDialog::directoryEntered, this, &OpenDialog::pickIfBundle);
}

void OpenDialog::accept() {
    const QStringList paths = selectedFiles();
    if (paths.size() != 1 || !pickIfBundle(paths.front())) {
        QFileDialog::accept();
    }
}

bool OpenDialog::pickIfBundle(const QString& path) {
    const bool isBundle = isBundleFolder(toPath(path)) || hasExtension(toPath(path), ".dSYM");
    if (isBundle) {
        reject();
        Q_EMIT picked({path});
    }
    return isBundle;
}

} // namespace corelane::ui
