#pragma once

#include "ui/timeline/row.h"

namespace corelane::ui {

/// The states of one thread.
std::unique_ptr<Row> makeThreadRow(ThreadId thread);

std::vector<LegendEntry> threadLegend(const Document& document);

} // namespace corelane::ui
