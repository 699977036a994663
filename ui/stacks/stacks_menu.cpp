#include "ui/stacks/stacks_menu.h"

#include "ui/dialogs/open_dialog.h"
#include "ui/files/drop_handler.h"
#include "ui/files/saving.h"
#include "ui/menus/actions.h"
#include "ui/panels/findings_panel.h"
#include "ui/shell/banner.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"
#include "ui/stacks/compare_files.h"
#include "ui/stacks/source_page.h"
#include "ui/theme/text.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMenuBar>

namespace corelane::ui {
namespace {

QString tr(const char* text) {
    return QObject::tr(text);
}

/// Adds items that bring the panel to the front, and that follow its state.
class MenuBuilder {
public:
    explicit MenuBuilder(FlamePanel& panel) : panel_(panel), stacks_(panel.stackState()) {}

    template <class Handler>
    QAction* add(QMenu* menu, const QString& text, const QKeySequence& key,
                 const Handler& handler) const {
        const QList<QKeySequence> keys = key.isEmpty() ? QList<QKeySequence>() : QList{key};
        return addItem(menu, text, keys, [&panel = panel_, handler] {
            Q_EMIT panel.wanted();
            handler(panel.stackState());
        });
    }

    /// Calls `update` with the action and the state, now and whenever that changes.
    template <class Update>
    QAction* follow(QAction* action, const Update& update) const {
        const auto refresh = [action, &stacks = stacks_, update] {
            update(*action, stacks);
        };
        QObject::connect(&stacks_, &StackState::changed, action, refresh);
        QObject::connect(&stacks_, &StackState::functionChanged, action, refresh);
        refresh();
        return action;
    }

    template <class Condition>
    QAction* enableIf(QAction* action, Condition condition) const {
        return follow(action, [condition](QAction& item, const StackState& stacks) {
            item.setEnabled(std::invoke(condition, stacks));
        });
    }

    /// One item for each value of a setting that is an enum.
    template <class Value>
    QList<QAction*> addChoices(QMenu* menu, const QStringList& names,
                               Value StackSettings::*member) const {
        return addChoices(menu, names, member, [](int index) { return static_cast<Value>(index); });
    }

    /// Its items follow the open trace.
    void addSampleSets(QMenu* menu) const {
        const auto fill = [items = *this, menu] {
            menu->clear();
            delete menu->findChild<QActionGroup*>();
            items.addChoices(menu, items.stacks_.sampleSetNames(), &StackSettings::samples,
                             [&items](int index) {
                                 return items.stacks_.sampleSets()[static_cast<std::size_t>(index)];
                             });
        };
        fill();
        QObject::connect(&stacks_, &StackState::sampleSetsChanged, menu, fill);
    }

private:
    template <class Value, class ValueAt>
    QList<QAction*> addChoices(QMenu* menu, const QStringList& names, Value StackSettings::*member,
                               ValueAt valueAt) const {
        auto* group = new QActionGroup(menu);
        for (int index = 0; index < names.size(); ++index) {
            const Value value = valueAt(index);
            QAction* item = add(menu, names[index], {},
                                [member, value](StackState& stacks) { stacks.set(member, value); });
            group->addAction(item)->setCheckable(true);
            follow(item, [member, value](QAction& action, const StackState& stacks) {
                action.setChecked(stacks.settings().*member == value);
            });
        }
        return group->actions();
    }

    FlamePanel& panel_;
    StackState& stacks_;
};

bool hasFunction(const StackState& stacks) {
    return stacks.function().has_value();
}

/// Returns the items of the views, in the order of StackView.
QList<QAction*> addViews(QMenu* menu, const MenuBuilder& items, FlamePanel& panel) {
    QList<QAction*> views = items.addChoices(menu, viewNames(), &StackSettings::view);
    for (int index = 0; index < views.size(); ++index) {
        views[index]->setShortcut(Qt::Key_1 + index);
        QObject::connect(views[index], &QAction::triggered, &panel, &FlamePanel::focusView);
    }
    menu->addSeparator();
    QAction* invert = items.add(menu, tr("&Invert the Call Tree"), {}, [](StackState& stacks) {
        stacks.set(&StackSettings::invertsCallTree, !stacks.settings().invertsCallTree);
        stacks.set(&StackSettings::view, StackView::CallTree);
    });
    invert->setCheckable(true);
    items.add(menu, tr("Source Fol&der…"), {}, [&panel](StackState& stacks) {
        stacks.set(&StackSettings::view, StackView::Source);
        panel.findChild<SourcePage*>()->chooseFolder();
    });
    items.addSampleSets(menu->addMenu(tr("&Samples")));
    items.addChoices(menu->addMenu(tr("Co&lour Frames")), coloringNames(),
                     &StackSettings::coloring);
    return views;
}

/// Returns the items that are about one function.
QList<QAction*> addTransforms(QMenu* menu, const MenuBuilder& items) {
    const auto addOfFunction = [&](TransformKind kind, const QString& text, const char* key) {
        return items.enableIf(items.add(menu, text, QKeySequence(key),
                                        [kind](StackState& stacks) { stacks.addTransform(kind); }),
                              hasFunction);
    };
    const auto addSwitch = [&](TransformKind kind, const QString& text, const char* key) {
        const auto isOn = [kind](const StackState& stacks) {
            return std::ranges::count(stacks.transforms(), kind, &Transform::kind) > 0;
        };
        QAction* item = items.add(menu, text, QKeySequence(key), [kind, isOn](StackState& stacks) {
            isOn(stacks) ? stacks.removeTransform({kind}) : stacks.addTransform(kind);
        });
        item->setCheckable(true);
        items.follow(item, [isOn](QAction& action, const StackState& stacks) {
            action.setChecked(isOn(stacks));
        });
    };
    QList<QAction*> ofFunction{
        addOfFunction(TransformKind::Focus, tr("&Focus on the Function"), "Ctrl+Alt+F"),
        addOfFunction(TransformKind::Merge, tr("Mer&ge the Function into Its Callers"),
                      "Ctrl+Alt+G"),
        addOfFunction(TransformKind::Drop, tr("&Drop Samples with the Function"), "Ctrl+Alt+X"),
        addOfFunction(TransformKind::CollapseRecursion, tr("Collapse the Function's &Recursion"),
                      "Ctrl+Alt+R")};
    menu->addSeparator();
    addSwitch(TransformKind::CollapseSelfCalls, tr("&Collapse All Direct Recursion"), "Ctrl+Alt+C");
    addSwitch(TransformKind::HideSystem, tr("Hide S&ystem Libraries"), "Ctrl+Alt+Y");
    menu->addSeparator();
    items.enableIf(items.add(menu, tr("&Undo Transform"), QKeySequence("Ctrl+Z"),
                             std::mem_fn(&StackState::undo)),
                   &StackState::canUndo);
    items.enableIf(items.add(menu, tr("R&edo Transform"), QKeySequence("Ctrl+Shift+Z"),
                             std::mem_fn(&StackState::redo)),
                   &StackState::canRedo);
    items.enableIf(items.add(menu, tr("Remove &All Transforms"), {},
                             std::mem_fn(&StackState::clearTransforms)),
                   [](const StackState& stacks) { return !stacks.transforms().empty(); });
    return ofFunction;
}

/// Keeps an item for each other run of the open recording, before `next`.
void addRuns(QMenu* menu, QAction* next, MainWindow& window) {
    auto* runs = new QActionGroup(menu);
    QObject::connect(&window.state(), &ViewState::opened, runs, [menu, next, runs, &window] {
        qDeleteAll(runs->actions());
        const Trace& trace = window.state().trace();
        for (const int run : trace.runs) {
            if (run == trace.run) {
                continue;
            }
            QAction* item = runs->addAction(tr("Compare with Run %1").arg(run));
            menu->insertAction(next, item);
            QObject::connect(item, &QAction::triggered, &window, [&window, run] {
                OpenRequest request = window.loader().current();
                request.run = run;
                compareWithRecording(window, request);
            });
        }
    });
}

void chooseRecording(MainWindow& window) {
    const std::vector<std::filesystem::path>& open = window.loader().current().paths;
    auto* dialog = new OpenDialog(
        open.empty() ? QString() : QFile::decodeName(open.front().parent_path().c_str()), &window);
    dialog->setWindowTitle(tr("Choose the recording to compare with"));
    QObject::connect(dialog, &OpenDialog::picked, &window, [&window](const QStringList& paths) {
        OpenRequest request = requestFor(paths);
        request.symbols.paths = window.loader().current().symbols.paths;
        compareWithRecording(window, request);
    });
    dialog->open();
}

void addComparisons(QMenu* menu, const MenuBuilder& items, MainWindow& window) {
    const ViewState& state = window.state();
    items.add(menu, tr("&Pin the Selection as Before"), QKeySequence("Ctrl+D"),
              [&state](StackState& stacks) { stacks.compareWith(state.selection()); });
    QAction* earlier =
        items.add(menu, tr("Compare with the Time Just &Before"), {}, [&state](StackState& stacks) {
            Selection before = state.selection();
            const TimeRange range = before.range;
            before.range = {std::max(range.start - range.length(), 0ns), range.start};
            stacks.compareWith(before);
        });
    for (const auto signal : {&ViewState::opened, &ViewState::selectionChanged}) {
        QObject::connect(&state, signal, earlier, [earlier, &state] {
            earlier->setEnabled(state.selection().range.start > 0ns);
        });
    }
    QAction* file = items.add(menu, tr("Compare with Another &Recording…"), {},
                              [&window](StackState&) { chooseRecording(window); });
    addRuns(menu, file, window);
    menu->addSeparator();
    items.enableIf(items.add(menu, tr("S&wap Before and After"), {},
                             [](StackState& stacks) {
                                 stacks.set(&StackSettings::swapsSides,
                                            !stacks.settings().swapsSides);
                             }),
                   &StackState::isComparing);
    items.addChoices(menu->addMenu(tr("&Normalise")), scalingNames(), &StackSettings::scaling);
    items.enableIf(items.add(menu, tr("&Stop Comparing"), QKeySequence("Ctrl+Shift+D"),
                             std::mem_fn(&StackState::stopComparing)),
                   [](const StackState& stacks) {
                       return stacks.hasBaseline() || !stacks.loading().isEmpty();
                   });
}

void addExport(QMenu* menu, const MenuBuilder& items, MainWindow& window) {
    const auto* list = window.workspace().stacks().findChild<FunctionsPage*>();
    const auto prepare = [list] {
        return csvWriterOf(list->rows());
    };
    items.add(
        menu, tr("&Export Top Functions as CSV…"), {}, [&window, prepare](StackState& stacks) {
            stacks.set(&StackSettings::view, StackView::Functions);
            saveFile(window, {tr("Export the functions"), "CSV", "functions", "csv"}, prepare);
        });
}

/// It starts with the name of the function that it is about.
QMenu* makeFunctionMenu(const MenuBuilder& items, FlamePanel& panel,
                        std::initializer_list<QList<QAction*>> groups) {
    auto* menu = new QMenu(&panel);
    menu->setObjectName("functionMenu");
    QAction* heading = menu->addAction(QString());
    heading->setObjectName("heading");
    heading->setEnabled(false);
    items.follow(heading, [menu](QAction& action, const StackState& stacks) {
        constexpr int kWidestName = 320;
        const std::optional<FunctionName>& function = stacks.function();
        action.setText(function ? toMenuText(menu->fontMetrics().elidedText(
                                      toQt(function->name), Qt::ElideMiddle, kWidestName))
                                : tr("No function is chosen"));
    });
    for (const QList<QAction*>& group : groups) {
        menu->addSeparator();
        menu->addActions(group);
    }
    return menu;
}

} // namespace

void addStacksMenu(MainWindow& window) {
    FlamePanel& panel = window.workspace().stacks();
    StackState& stacks = panel.stackState();
    const MenuBuilder items(panel);
    QMenu* menu = window.menuBar()->addMenu(tr("&Stacks"));
    enableWhileOpen(menu->menuAction(), window.state());

    const QList<QAction*> views = addViews(menu, items, panel);
    menu->addSeparator();
    QMenu* transforms = menu->addMenu(tr("&Transform"));
    const QList<QAction*> ofFunction = addTransforms(transforms, items);
    QMenu* comparisons = menu->addMenu(tr("&Compare"));
    addComparisons(comparisons, items, window);
    QAction* copyName = items.add(menu, tr("Copy the Function's &Name"), {}, [](StackState& state) {
        QApplication::clipboard()->setText(toQt(state.function().value_or(FunctionName()).name));
    });
    items.enableIf(copyName, hasFunction);
    addExport(menu, items, window);

    panel.addMenuButton(transforms, "transformButton");
    panel.addMenuButton(comparisons, "compareButton");
    panel.setFunctionMenu(makeFunctionMenu(
        items, panel, {ofFunction, views.mid(static_cast<int>(StackView::Callers)), {copyName}}));

    QObject::connect(window.workspace().findChild<FindingsPanel*>(),
                     &FindingsPanel::comparisonWanted, &stacks, &StackState::compareWithBefore);
    QObject::connect(&window.dropHandler(), &DropHandler::comparisonWanted, &stacks,
                     [&window](const OpenRequest& other) { compareWithRecording(window, other); });
    QObject::connect(&stacks, &StackState::failed, &window.banner(), &Banner::display);
}

} // namespace corelane::ui
