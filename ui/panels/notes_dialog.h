#pragma once

#include "core/model/trace.h"

#include <QString>

class QWidget;

namespace corelane::ui {

/// Opens a window that lists what the import skipped or repaired, and the tables that it read.
void showNotes(const Trace& trace, QWidget* parent);

/// Opens a window of rich text that closes with its button.
void showTextDialog(const QString& title, const QString& html, QWidget* parent);

} // namespace corelane::ui
