#pragma once

#include "core/analysis/reports/table.h"
#include "core/base/progress.h"

#include <functional>
#include <ostream>

namespace corelane {

/// With the keys and units that the table has in JSON: nanoseconds, and shares from 0 to 1.
void writeTableCsv(std::ostream& out, const RowSource& source, const Progress& progress);

} // namespace corelane
