#include "ui/stacks/stacks_menu.h"

#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"

#include <QMenuBar>

namespace corelane::ui {

void addStacksMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&Stacks"));
    QAction* item = menu->addAction(QObject::tr("&Flame Graph"));
    item->setShortcut(Qt::Key_1);
    QObject::connect(item, &QAction::triggered, &window.workspace().stacks(), &FlamePanel::wanted);
}

} // namespace corelane::ui
