#pragma once

namespace corelane::ui {

class MainWindow;

/// Adds the menu of everything that the stacks' panel can do.
void addStacksMenu(MainWindow& window);

} // namespace corelane::ui
