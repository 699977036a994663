#include "ui/menus/window_menu.h"

#include "ui/menus/actions.h"
#include "ui/shell/main_window.h"
#include "ui/shell/settings.h"
#include "ui/shell/workspace.h"
#include "ui/tables/search_panel.h"
#include "ui/tables/sql_panel.h"
#include "ui/theme/theme.h"

#include <QActionGroup>
#include <QMenuBar>
#include <QTabWidget>

namespace corelane::ui {
namespace {

void stepTab(QTabWidget& tabs, int direction) {
    int tab = tabs.currentIndex();
    do {
        tab = (tab + direction + tabs.count()) % tabs.count();
    } while (!tabs.isTabVisible(tab));
    tabs.setCurrentIndex(tab);
}

void addTabItems(QMenu* menu, Workspace& workspace) {
    QTabWidget& tabs = workspace.tabs();
    auto* group = new QActionGroup(menu);
    for (int tab = 0; tab < tabs.count(); ++tab) {
        group
            ->addAction(addItem(menu, tabs.tabText(tab), {},
                                [&workspace, &tabs, tab] { workspace.showTab(*tabs.widget(tab)); }))
            ->setCheckable(true);
    }
    QObject::connect(menu, &QMenu::aboutToShow, group, [group, &tabs] {
        for (int tab = 0; tab < tabs.count(); ++tab) {
            // Only a search can fill that one.
            group->actions().at(tab)->setVisible(
                tabs.isTabVisible(tab) || qobject_cast<SearchPanel*>(tabs.widget(tab)) == nullptr);
            group->actions().at(tab)->setChecked(tab == tabs.currentIndex());
        }
    });
}

void addPanelItems(QMenu* menu, Workspace& workspace) {
    addItem(menu, QObject::tr("Fill the &Window with the Panel"), {Qt::Key_Z},
            [&workspace] { workspace.toggleFilling(); });
    QMenu* panels = menu->addMenu(QObject::tr("&Show"));
    // In the order of Pane.
    const QStringList titles{QObject::tr("&Timeline"), QObject::tr("T&abs"),
                             QObject::tr("&Findings"), QObject::tr("&Selected")};
    for (int index = 0; index < titles.size(); ++index) {
        const auto panel = static_cast<Pane>(index);
        QAction* item =
            addItem(panels, titles[index], {QKeySequence(QString("Ctrl+%1").arg(index + 1))},
                    [&workspace, panel](bool shown) { workspace.setShown(panel, shown); });
        item->setCheckable(true);
        item->setChecked(true);
        QObject::connect(&workspace, &Workspace::panelsChanged, item,
                         [&workspace, item, panel] { item->setChecked(workspace.isShown(panel)); });
    }
}

void addThemeItems(QMenu* menu) {
    auto* group = new QActionGroup(menu);
    const auto add = [menu, group](const QString& text, ThemeChoice choice) {
        QAction* item = group->addAction(addItem(menu, text, {}, [choice] {
            settings::setTheme(choice);
            applyTheme(choice);
        }));
        item->setCheckable(true);
        item->setChecked(choice == themeChoice());
    };
    add(QObject::tr("As the &System"), ThemeChoice::System);
    add(QObject::tr("&Light"), ThemeChoice::Light);
    add(QObject::tr("&Dark"), ThemeChoice::Dark);
}

} // namespace

void addWindowMenu(MainWindow& window) {
    Workspace& workspace = window.workspace();
    QMenu* menu = window.menuBar()->addMenu(QObject::tr("&Window"));
    addTabItems(menu->addMenu(QObject::tr("&Tab")), workspace);
    addItem(menu, QObject::tr("&Next Tab"), {QKeySequence("Ctrl+PgDown")},
            [&workspace] { stepTab(workspace.tabs(), 1); });
    addItem(menu, QObject::tr("&Previous Tab"), {QKeySequence("Ctrl+PgUp")},
            [&workspace] { stepTab(workspace.tabs(), -1); });
    auto* sql = workspace.findChild<SqlPanel*>();
    sql->fillMenu(*menu->addMenu(QObject::tr("S&QL")));
    QObject::connect(sql, &SqlPanel::wanted, menu,
                     [&workspace, sql] { workspace.tabs().setCurrentWidget(sql); });
    addItem(menu, QObject::tr("&Import Messages"), {},
            [&workspace] { workspace.showImportMessages(); });
    menu->addSeparator();
    addItem(menu, QObject::tr("&Focus the Next Panel"), {Qt::Key_F6},
            [&workspace] { workspace.stepFocus(1); });
    addItem(menu, QObject::tr("F&ocus the Previous Panel"), {QKeySequence("Shift+F6")},
            [&workspace] { workspace.stepFocus(-1); });
    addPanelItems(menu, workspace);
    addItem(menu, QObject::tr("&Reset the Layout"), {}, [&workspace, &state = window.state()] {
        state.setNameWidth(kUsualNameWidth);
        workspace.setDivision({});
    });
    for (QAction* action : menu->actions()) {
        enableWhileOpen(action, window.state());
    }
    menu->addSeparator();
    addThemeItems(menu->addMenu(QObject::tr("T&heme")));
}

} // namespace corelane::ui
