#include "ui/stacks/compare_files.h"

#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"

#include <QFile>

namespace corelane::ui {
namespace {

/// "old/profile.xml", for two files of one name.
QString nameWithFolder(const OpenRequest& request) {
    const std::filesystem::path folder =
        request.paths.empty() ? "" : request.paths.front().parent_path().filename();
    return folder.empty() ? request.name()
                          : QFile::decodeName(folder.c_str()) + "/" + request.name();
}

} // namespace

void compareWithRecording(MainWindow& window, const OpenRequest& before) {
    const OpenRequest& after = window.loader().current();
    const bool needsFolders = before.name() == after.name() && before.paths != after.paths;
    const OpenRequest complete = withStandingFolders(before);
    window.workspace().stacks().stackState().compareWith(
        [complete](Progress& progress) { return loadRequested(complete, progress); },
        needsFolders ? nameWithFolder(before) : before.name(),
        needsFolders ? nameWithFolder(after) : after.name());
}

} // namespace corelane::ui
