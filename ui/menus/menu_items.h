#pragma once

#include <QStringList>

#include <vector>

class QAction;
class QMenuBar;

namespace corelane::ui {

struct MenuItem {
    QAction* action;
    /// The titles of the menus that lead to it, from the menu bar down.
    QStringList menus;
    /// Without the mark of its mnemonic.
    QString text;
    /// False also when a menu above it is disabled.
    bool isEnabled;
};

/// Every item that does something, in the order of the menus and as they would show it now.
std::vector<MenuItem> menuItemsOf(const QMenuBar& bar);

/// All of the action's shortcuts, as this system spells them.
QStringList keysOf(const QAction& action);

} // namespace corelane::ui
