#pragma once

namespace corelane::ui {

class MainWindow;

/// Each part of the selection, and its history.
void addSelectMenu(MainWindow& window);

} // namespace corelane::ui
