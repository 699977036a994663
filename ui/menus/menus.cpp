#include "ui/menus/menus.h"

#include "core/model/chips.h"
#include "ui/dialogs/core_kinds_dialog.h"
#include "ui/dialogs/offset_dialog.h"
#include "ui/dialogs/symbol_dialogs.h"
#include "ui/files/drop_handler.h"
#include "ui/menus/actions.h"
#include "ui/menus/edit_menu.h"
#include "ui/menus/export_menu.h"
#include "ui/menus/save_items.h"
#include "ui/menus/select_menu.h"
#include "ui/menus/shortcut_sheet.h"
#include "ui/menus/window_menu.h"
#include "ui/shell/main_window.h"
#include "ui/shell/settings.h"
#include "ui/shell/welcome_page.h"
#include "ui/shell/workspace.h"
#include "ui/stacks/stacks_menu.h"
#include "ui/theme/text.h"
#include "ui/timeline/input/timeline_actions.h"

#include <QMenuBar>
#include <QMessageBox>

namespace corelane::ui {
namespace {

constexpr double kZoomStep = 1.5;
constexpr int kPanStepsPerScreen = 8;

void listRecentRecordings(QMenu* menu, MainWindow& window) {
    menu->clear();
    const QList<QStringList> recordings = settings::recentRecordings();
    for (const QStringList& paths : recordings) {
        const OpenRequest request = requestFor(paths);
        addItem(menu, toMenuText(request.name()), {},
                [&window, request] { window.loader().open(request); });
    }
    menu->addSeparator();
    addItem(menu, QObject::tr("&Forget Recent Recordings"), {}, [&window] {
        settings::clearRecentRecordings();
        window.welcomePage().listRecentRecordings();
    })->setEnabled(!recordings.isEmpty());
}

void addClosingItems(QMenu* menu, MainWindow& window) {
    Loader& loader = window.loader();
    QAction* stop = addItem(menu, QObject::tr("Stop &Loading"), {QKeySequence("Ctrl+.")},
                            [&loader] { loader.cancel(); });
    stop->setEnabled(false);
    QObject::connect(&loader, &Loader::started, stop, [stop] { stop->setEnabled(true); });
    QObject::connect(&loader, &Loader::ended, stop, [stop] { stop->setEnabled(false); });
    enableWhileOpen(addItem(menu, QObject::tr("&Close"), {QKeySequence("Ctrl+W")},
                            [&loader] { loader.close(); }),
                    window.state());
}

/// What the user can tell of the open recording.
void addCompletingItems(QMenu* menu, MainWindow& window) {
    QAction* files =
        addItem(menu, QObject::tr("&Add Files…"), {}, [&window] { window.chooseFilesToAdd(); });
    QAction* kinds = addItem(menu, QObject::tr("Set Core &Kinds…"), {}, [&window] {
        (new CoreKindsDialog(window.state().trace(), window.loader(), &window))->open();
    });
    const auto update = [files, kinds, &window] {
        files->setEnabled(window.dropHandler().canAdd());
        kinds->setEnabled(window.state().isOpen() && lacksCoreKinds(window.state().trace()));
    };
    update();
    QObject::connect(&window.state(), &ViewState::opened, menu, update);
}

void addSymbolItems(QMenu* menu, MainWindow& window) {
    QAction* addSymbols =
        addItem(menu, QObject::tr("Add &Symbols…"), {}, [&window] { window.chooseSymbols(); });
    enableWhileOpen(addSymbols, window.state());
    addItem(menu, QObject::tr("S&ymbol Folders…"), {},
            [&window] { (new SymbolFoldersDialog(window.loader(), &window))->open(); });
}

void addShortNamesItem(QMenu* menu, MainWindow& window) {
    FlameView& flame = window.workspace().flame();
    QAction* item = addItem(menu, QObject::tr("S&hort Names"), {}, [&flame](bool on) {
        settings::setShortNames(on);
        flame.setShortNames(on);
    });
    item->setCheckable(true);
    item->setChecked(settings::shortNames());
    flame.setShortNames(item->isChecked());
}

void addOffsetItem(QMenu* menu, MainWindow& window) {
    QAction* item = addItem(menu, QObject::tr("&Time Offset…"), {},
                            [&window] { (new OffsetDialog(window.loader(), &window))->open(); });
    item->setObjectName("timeOffset");
    item->setEnabled(false);
    QObject::connect(&window.state(), &ViewState::opened, item,
                     [item, &window] { item->setEnabled(window.state().trace().hasMovableFiles); });
}

void addFileMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&File"));
    addItem(menu, QObject::tr("Record…"), {QKeySequence("Ctrl+R")},
            [&window] { window.offerToRecord({}); });
    addItem(menu, QObject::tr("&Open…"), {QKeySequence("Ctrl+O")},
            [&window] { window.chooseFiles(); });
    addItem(menu, QObject::tr("Open &Folder…"), {QKeySequence("Ctrl+Shift+O")},
            [&window] { window.chooseFolder(); });
    QMenu* recent = menu->addMenu(QObject::tr("Open &Recent"));
    QObject::connect(recent, &QMenu::aboutToShow, recent,
                     [recent, &window] { listRecentRecordings(recent, window); });
    addItem(menu, QObject::tr("Open the Simulated &Demo"), {},
            [&window] { window.loader().open({}); });
    addClosingItems(menu, window);
    menu->addSeparator();
    addCompletingItems(menu, window);
    addSymbolItems(menu, window);
    addOffsetItem(menu, window);
    menu->addSeparator();
    addSaveItems(menu, window);
    addExportMenus(*menu, window);
    menu->addSeparator();
    addItem(menu, QObject::tr("&Quit"), {QKeySequence("Ctrl+Q")}, [&window] {
        window.close();
    })->setMenuRole(QAction::QuitRole);
}

void addNavigation(QMenu* menu, MainWindow& window) {
    ViewState& state = window.state();
    const auto zoom = [&window, &state](double factor) {
        const TimeRange visible = state.visible();
        const std::optional<Nanos> pointer = window.workspace().lanes().pointerTime();
        const bool pointing = pointer && visible.contains(*pointer);
        state.zoom(factor, pointing ? *pointer : visible.middle());
    };
    const auto pan = [&state](int direction) {
        state.pan(direction * state.visible().length() / kPanStepsPerScreen);
    };
    addItem(menu, QObject::tr("Zoom &In"), {Qt::Key_W, Qt::Key_Plus, Qt::Key_Equal},
            [zoom] { zoom(kZoomStep); });
    addItem(menu, QObject::tr("Zoom &Out"), {Qt::Key_S, Qt::Key_Minus},
            [zoom] { zoom(1 / kZoomStep); });
    addItem(menu, QObject::tr("Pan &Left"), {Qt::Key_A}, [pan] { pan(-1); });
    addItem(menu, QObject::tr("Pan &Right"), {Qt::Key_D}, [pan] { pan(1); });
    addItem(menu, QObject::tr("&Fit the Selection"), {Qt::Key_F}, [&state] {
        const std::optional<Moment>& moment = state.moment();
        state.showWithMargin(moment ? inspect(state.trace(), *moment).range
                                    : state.selection().range);
    });
    addItem(menu, QObject::tr("Show &Everything"), {Qt::Key_0}, [&window, &state] {
        state.show(state.extent());
        window.workspace().flame().zoomTo({});
    });
}

void addViewMenu(MainWindow& window) {
    ViewState& state = window.state();
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&View"));
    addNavigation(menu, window);
    menu->addSeparator();
    addShortNamesItem(menu, window);
    constexpr int kNameWidthStep = 60;
    addItem(menu, QObject::tr("&Widen the Lanes' Names"), {Qt::Key_BracketRight},
            [&state] { state.setNameWidth(state.nameWidth() + kNameWidthStep); });
    addItem(menu, QObject::tr("&Narrow the Lanes' Names"), {Qt::Key_BracketLeft},
            [&state] { state.setNameWidth(state.nameWidth() - kNameWidthStep); });
    enableWhileOpen(menu->menuAction(), state);
}

void addTimelineMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&Timeline"));
    enableWhileOpen(menu->menuAction(), window.state());
    addTimelineActions(*menu, window.workspace().lanes(), window.state());
}

void addHelpMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&Help"));
    addItem(menu, QObject::tr("&Keyboard and Mouse"), {Qt::Key_Question},
            [&window] { (new ShortcutSheet(*window.menuBar(), &window))->open(); });
    addItem(menu, QObject::tr("&About Corelane"), {}, [&window] {
        QMessageBox::about(
            &window, QObject::tr("About Corelane"),
            QObject::tr("Corelane %1 explains Apple performance traces.\nMIT licence.")
                .arg(CORELANE_VERSION));
    })->setMenuRole(QAction::AboutRole);
}

} // namespace

void addMenus(MainWindow& window) {
    addFileMenu(window);
    addEditMenu(window);
    addSelectMenu(window);
    addViewMenu(window);
    addTimelineMenu(window);
    addStacksMenu(window);
    addWindowMenu(window);
    addHelpMenu(window);
}

} // namespace corelane::ui
