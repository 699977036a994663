#pragma once

#include "core/analysis/reports/table.h"

namespace corelane {

/// Its columns are the start, the length, the name and the note.
Table markTable(std::span<const Mark> marks);

} // namespace corelane
