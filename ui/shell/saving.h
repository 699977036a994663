#pragma once

#include "core/base/progress.h"

#include <QString>

#include <filesystem>
#include <functional>

namespace corelane::ui {

class MainWindow;

/// Runs off the window's thread, and so must own what it reads.
using FileWriter = std::function<void(const std::filesystem::path&, const Progress&)>;

struct SaveQuestion {
    QString title;
    /// As the dialog's filter names it.
    QString format;
    QString baseName;
    QString extension;
};

/// Asks for a file, then calls `prepare`, and runs the writer that it gives. The status bar tells
/// of success, and the banner of failure.
void saveFile(MainWindow& window, const SaveQuestion& question,
              const std::function<FileWriter()>& prepare);

} // namespace corelane::ui
