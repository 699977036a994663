#pragma once

class QMenu;

namespace corelane::ui {

class MainWindow;

/// A submenu with an item for each format, which writes the selection in the background.
void addExportMenu(QMenu& parent, MainWindow& window);

} // namespace corelane::ui
