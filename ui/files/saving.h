#pragma once

#include "core/export/table_csv.h"

#include <QString>

#include <filesystem>
#include <functional>

namespace corelane::ui {

class MainWindow;

/// Runs off the window's thread, and so must own what it reads. Returns what the file lacks, if the
/// user should know.
using FileWriter = std::function<std::string(const std::filesystem::path&, Progress&)>;

FileWriter csvWriterOf(RowSource rows);

struct SaveQuestion {
    QString title;
    /// As the dialog's filter names it.
    QString format;
    QString baseName;
    QString extension;
    /// The writer itself then sees to it that nothing is lost.
    bool mayReplaceInput = false;
};

/// Asks for a file, then calls `prepare`, and runs the writer that it gives. The status bar tells
/// of success, and the banner of failure.
void saveFile(MainWindow& window, const SaveQuestion& question,
              const std::function<FileWriter()>& prepare);

} // namespace corelane::ui
