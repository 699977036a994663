#include "ui/menus/menu_items.h"

#include <QMenuBar>
#include <QRegularExpression>

namespace corelane::ui {
namespace {

QString withoutMnemonic(const QString& text) {
    static const QRegularExpression marked("&(.)");
    return text.section('\t', 0, 0).replace(marked, "\\1");
}

void collect(const QList<QAction*>& actions, const QStringList& menus, bool isEnabled,
             std::vector<MenuItem>& items) {
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isVisible()) {
            continue;
        }
        const QString text = withoutMnemonic(action->text());
        if (QMenu* menu = action->menu()) {
            Q_EMIT menu->aboutToShow(); // Some menus fill themselves only then.
            collect(menu->actions(), menus + QStringList(text), isEnabled && action->isEnabled(),
                    items);
        } else {
            items.push_back({action, menus, text, isEnabled && action->isEnabled()});
        }
    }
}

} // namespace

std::vector<MenuItem> menuItemsOf(const QMenuBar& bar) {
    std::vector<MenuItem> items;
    collect(bar.actions(), {}, true, items);
    return items;
}

QStringList keysOf(const QAction& action) {
    QStringList keys;
    for (const QKeySequence& sequence : action.shortcuts()) {
        keys << sequence.toString(QKeySequence::NativeText);
    }
    return keys;
}

} // namespace corelane::ui
