#pragma once

namespace corelane::ui {

class MainWindow;

/// Gives the window the size and the layout that it last had, and from then on keeps those and the
/// recent files in the settings. A window that only takes a screenshot goes without.
void keepLayoutInSettings(MainWindow& window);

} // namespace corelane::ui
