#pragma once

class QMenu;

namespace corelane::ui {

class MainWindow;

/// Two submenus: one writes the selection or the table in view, and one saves pictures.
void addExportMenus(QMenu& parent, MainWindow& window);

} // namespace corelane::ui
