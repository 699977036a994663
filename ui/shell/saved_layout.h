#pragma once

#include <QSize>

namespace corelane::ui {

class MainWindow;

inline constexpr QSize kUsualWindowSize(1600, 1000);

/// It leaves room for the title bar and the borders, which are no part of a window's size.
QSize firstWindowSize(QSize screen);

/// Gives the window the size and the layout that it last had, and from then on keeps those, the
/// recent files and each recording's marks in the settings. A window that only takes a screenshot
/// goes without.
void keepLayoutInSettings(MainWindow& window);

} // namespace corelane::ui
