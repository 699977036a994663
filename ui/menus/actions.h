#pragma once

#include "ui/state/view_state.h"

#include <QAction>
#include <QMenu>

namespace corelane::ui {

template <class Handler>
QAction* addItem(QMenu* menu, const QString& text, const QList<QKeySequence>& keys,
                 Handler handler) {
    QAction* item = menu->addAction(text);
    item->setShortcuts(keys);
    QObject::connect(item, &QAction::triggered, menu, std::move(handler));
    return item;
}

/// Given a menu's own action, it turns off the shortcuts of all its items too.
inline QAction* enableWhileOpen(QAction* action, const ViewState& state) {
    action->setEnabled(state.isOpen());
    QObject::connect(&state, &ViewState::opened, action,
                     [action, &state] { action->setEnabled(state.isOpen()); });
    return action;
}

} // namespace corelane::ui
