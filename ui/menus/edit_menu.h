#pragma once

namespace corelane::ui {

class MainWindow;

/// Copy, paste, search and the command palette.
void addEditMenu(MainWindow& window);

} // namespace corelane::ui
