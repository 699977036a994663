#pragma once

#include "ui/timeline/rows/row.h"

namespace corelane::ui {

/// Solid when recorded; lighter, inside a dashed edge where there is room, when inferred. `label`
/// is asked only where there is room for it.
void paintBand(RowCanvas& canvas, const QRectF& band, const QColor& color, Certainty certainty,
               const std::function<QString()>& label);

/// The height that the strip needs: none where nothing is known, and little where all is normal.
int heightOfStateStrip(const StateStrip& strip);
void paintStateStrip(RowCanvas& canvas, ProcessId process, int top, int height);
/// Rich text. Empty where the state is not known.
QString describeStateAt(const ViewState& state, ProcessId process, const RowPoint& point);

/// The chosen process's strip, with its transitions and the machine's. Null when the process was
/// never restricted and nothing changed.
std::unique_ptr<Row> makeStateRow(const ViewState& state);

} // namespace corelane::ui
