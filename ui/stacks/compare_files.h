#pragma once

#include "ui/files/loader.h"

namespace corelane::ui {

class MainWindow;

/// Compares the open recording with another, or with another run, as the side before.
void compareWithRecording(MainWindow& window, const OpenRequest& before);

} // namespace corelane::ui
