#include "ui/menus/select_menu.h"

#include "ui/menus/actions.h"
#include "ui/menus/command_palette.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"
#include "ui/theme/text.h"

#include <QAbstractItemView>
#include <QMenuBar>

namespace corelane::ui {
namespace {

template <class Condition>
void enableWhen(QAction* action, const ViewState& state, Condition holds) {
    const auto update = [action, holds] {
        action->setEnabled(holds());
    };
    QObject::connect(&state, &ViewState::opened, action, update);
    QObject::connect(&state, &ViewState::selectionChanged, action, update);
}

template <class Handler>
void addChoice(QMenu* menu, const QString& text, bool isChosen, Handler handler) {
    QAction* item = addItem(menu, toMenuText(text), {}, std::move(handler));
    item->setCheckable(true);
    item->setChecked(isChosen);
}

/// The items are those of the trace and the selection at the moment when the menu opens.
template <class Fill>
QAction* addChoiceMenu(QMenu* parent, const QString& title, const ViewState& state, Fill fill) {
    QMenu* menu = parent->addMenu(title);
    QObject::connect(&state, &ViewState::opened, menu, &QMenu::clear);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &state, fill] {
        menu->clear();
        if (state.isOpen()) {
            fill(menu);
        }
    });
    return menu->menuAction();
}

void listCores(QMenu* menu, ViewState& state) {
    const std::set<CoreId> selected = state.selection().cores;
    addChoice(menu, QObject::tr("All Cores"), selected.empty(),
              [&state] { state.selectCores({}); });
    for (const CoreId core : state.trace().cores) {
        std::set<CoreId> toggled = selected;
        if (toggled.erase(core) == 0) {
            toggled.insert(core);
        }
        addChoice(menu, toQt(state.trace().catalog.labelOf(core)), selected.contains(core),
                  [&state, toggled] { state.selectCores(toggled); });
    }
}

void listCoreKinds(QMenu* menu, ViewState& state) {
    const std::optional<CoreKind>& selected = state.selection().coreKind;
    addChoice(menu, QObject::tr("All Kinds"), !selected,
              [&state] { state.selectCoreKind(std::nullopt); });
    for (const CoreGroup& group : coreGroups(state.trace())) {
        if (group.kind.known()) {
            addChoice(menu, toQt(group.kind.title()), selected == group.kind,
                      [&state, kind = group.kind] { state.selectCoreKind(kind); });
        }
    }
}

void listRuns(QMenu* menu, MainWindow& window) {
    const Trace& trace = window.state().trace();
    for (const int run : trace.runs) {
        addChoice(menu, QObject::tr("Run %1").arg(run), run == trace.run,
                  [&window, run] { window.loader().openRun(run); });
    }
}

void addHistoryItems(QMenu* menu, ViewState& state) {
    enableWhen(addItem(menu, QObject::tr("&Back"), {QKeySequence("Alt+Left")},
                       [&state] { state.goBack(); }),
               state, [&state] { return state.canGoBack(); });
    enableWhen(addItem(menu, QObject::tr("&Forward"), {QKeySequence("Alt+Right")},
                       [&state] { state.goForward(); }),
               state, [&state] { return state.canGoForward(); });
}

void addPartItems(QMenu* menu, MainWindow& window) {
    ViewState& state = window.state();
    enableWhen(addChoiceMenu(menu, QObject::tr("&Run"), state,
                             [&window](QMenu* runs) { listRuns(runs, window); }),
               state, [&state] { return state.trace().runs.size() > 1; });
    addItem(menu, QObject::tr("&Process…"), {}, [&window, &state] {
        window.commandPalette().open(QObject::tr("Select a process"), processCommands(state));
    });
    addItem(menu, QObject::tr("&Thread…"), {}, [&window, &state] {
        window.commandPalette().open(QObject::tr("Select a thread"), threadCommands(state));
    });
    addChoiceMenu(menu, QObject::tr("C&ores"), state,
                  [&state](QMenu* cores) { listCores(cores, state); });
    addChoiceMenu(menu, QObject::tr("&Kind of Core"), state,
                  [&state](QMenu* kinds) { listCoreKinds(kinds, state); });
    addItem(menu, QObject::tr("&What Is in View"), {QKeySequence("Ctrl+A")}, [&window, &state] {
        auto* table = qobject_cast<QAbstractItemView*>(window.focusWidget());
        table != nullptr ? table->selectAll() : state.selectRange(state.visible());
    });
}

void addWideningItems(QMenu* menu, MainWindow& window) {
    ViewState& state = window.state();
    enableWhen(
        addItem(menu, QObject::tr("All Proc&esses"), {}, [&state] { state.selectProcess({}); }),
        state, [&state] { return static_cast<bool>(state.selection().process); });
    enableWhen(
        addItem(menu, QObject::tr("All T&hreads"), {}, [&state] { state.selectThreads({}); }),
        state, [&state] { return !state.selection().threads.empty(); });
    enableWhen(
        addItem(menu, QObject::tr("All of the T&ime"), {}, [&state] { state.selectRange({}); }),
        state, [&state] { return state.selection().hasRange(); });
    addItem(menu, QObject::tr("&Clear the Selection"), {Qt::Key_Escape}, [&window, &state] {
        state.clearSelection();
        window.workspace().lanes().setFocus();
    });
}

} // namespace

void addSelectMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("Se&lect"));
    enableWhileOpen(menu->menuAction(), window.state());
    addHistoryItems(menu, window.state());
    menu->addSeparator();
    addPartItems(menu, window);
    menu->addSeparator();
    addWideningItems(menu, window);
    menu->addSeparator();
    addItem(menu, QObject::tr("E&xplain This"), {Qt::Key_X}, [&window] {
        ViewState& state = window.state();
        const auto [thread, range] =
            stretchToExplain(state.trace(), state.selection(), state.moment());
        if (thread && state.trace().duration) {
            state.explain(thread, range);
        } else {
            window.announce(QObject::tr("Select one thread and a range of time, or click a span."));
        }
    });
}

} // namespace corelane::ui
