#pragma once

#include "core/analysis/table.h"

namespace corelane::cli {

/// Writes each table under its key, with every row.
void printReportJson(const Trace& trace, const Report& report);

/// Writes at most `limit` rows of each table. Why one is empty goes to standard error.
void printReportText(const Report& report, std::size_t limit);

} // namespace corelane::cli
