#pragma once

#include <QDialog>

class QMenuBar;

namespace corelane::ui {

/// Every shortcut in the menus, and what only the mouse does. It deletes itself.
class ShortcutSheet : public QDialog {
    Q_OBJECT

public:
    ShortcutSheet(const QMenuBar& bar, QWidget* parent);
};

} // namespace corelane::ui
