#pragma once

class QMenu;

namespace corelane::ui {

class MainWindow;

/// The items that write the open recording as a `.corelane` file.
void addSaveItems(QMenu* menu, MainWindow& window);

} // namespace corelane::ui
