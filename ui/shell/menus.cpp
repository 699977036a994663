#include "ui/shell/menus.h"

#include "ui/panels/notes_dialog.h"
#include "ui/shell/actions.h"
#include "ui/shell/export_menu.h"
#include "ui/shell/main_window.h"
#include "ui/shell/offset_dialog.h"
#include "ui/shell/settings.h"
#include "ui/shell/symbol_dialogs.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/workspace.h"
#include "ui/stacks/stacks_menu.h"
#include "ui/timeline/timeline_actions.h"

#include <QMenuBar>
#include <QMessageBox>

namespace corelane::ui {
namespace {

constexpr double kZoomStep = 1.5;
constexpr int kPanStepsPerScreen = 8;

void showControls(QWidget* parent) {
    const std::initializer_list<std::pair<const char*, const char*>> controls{
        {"Zoom", "W and S, + and −, Ctrl or ⌘ with the wheel, pinch, Alt-drag"},
        {"Pan", "A and D, ← and →, sideways scroll, Shift-drag, right-drag"},
        {"Select a range", "Drag; Shift with ← and →; Ctrl+A for all that is in view"},
        {"Select a thread", "Click its lane; ↑ and ↓"},
        {"Inspect", "Click an interval or a mark; , and . for the one before and after"},
        {"Find the waker", "B steps back from the inspected slice to the thread that woke it"},
        {"Colour by state", "T"},
        {"Fit", "F for the selection, 0 for everything, double-click for an interval"},
        {"Clear the selection", "Esc"},
        {"Search", "/ or Ctrl+F"},
        {"Flame graph",
         "Click a frame to zoom in, and one above it to zoom out; Return and Backspace"}};
    QString html = "<table cellpadding=6>";
    for (const auto& [action, how] : controls) {
        html += QString("<tr><td style='white-space:nowrap'><b>%1</b></td><td>%2</td></tr>")
                    .arg(action, how);
    }
    showTextDialog(QObject::tr("Keyboard and mouse"), html + "</table>", parent);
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
    addItem(menu, QObject::tr("&Open…"), {QKeySequence::Open}, [&window] { window.chooseFiles(); });
    addItem(menu, QObject::tr("Open &Folder…"), {QKeySequence("Ctrl+Shift+O")},
            [&window] { window.chooseFolder(); });
    addItem(menu, QObject::tr("Open the Simulated &Demo"), {},
            [&window] { window.loader().open({}); });
    menu->addSeparator();
    addSymbolItems(menu, window);
    addOffsetItem(menu, window);
    menu->addSeparator();
    addExportMenu(*menu, window);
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
        state.zoom(factor, pointing ? *pointer : visible.start + visible.length() / 2);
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
    menu->addSeparator();
    addItem(menu, QObject::tr("Select &What Is in View"), {QKeySequence::SelectAll},
            [&state] { state.selectRange(state.visible()); });
    addItem(menu, QObject::tr("&Clear the Selection"), {Qt::Key_Escape}, [&window, &state] {
        state.clearSelection();
        window.workspace().lanes().setFocus();
    });
    addItem(menu, QObject::tr("&Search"), {QKeySequence::Find, Qt::Key_Slash},
            [&window] { window.topBar().focusSearch(); });
    addItem(menu, QObject::tr("Import &Notes"), {},
            [&window, &state] { showNotes(state.trace(), &window); });

    for (QAction* action : menu->actions()) {
        enableWhileOpen(action, state);
    }
}

void addTimelineMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&Timeline"));
    enableWhileOpen(menu->menuAction(), window.state());
    addTimelineActions(*menu, window.workspace().lanes(), window.state());
}

void addHelpMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&Help"));
    addItem(menu, QObject::tr("&Keyboard and Mouse"), {Qt::Key_Question},
            [&window] { showControls(&window); });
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
    addViewMenu(window);
    addTimelineMenu(window);
    addStacksMenu(window);
    addHelpMenu(window);
}

} // namespace corelane::ui
