#pragma once

namespace corelane::ui {

class MainWindow;

/// The tabs, the focus, the layout and the theme.
void addWindowMenu(MainWindow& window);

} // namespace corelane::ui
