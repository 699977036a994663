#pragma once

namespace corelane::ui {

class MainWindow;

/// The menu bar, and with it the window's keyboard shortcuts.
void addMenus(MainWindow& window);

} // namespace corelane::ui
