#pragma once

#include "app/cli/json.h"
#include "core/analysis/table.h"

namespace corelane::cli {

/// Writes each table under its key, with every row, after any `more` keys.
void printReportJson(const Trace& trace, const Report& report, const Json& more = Json::object());

/// Writes at most `limit` rows of each table. Why one is empty goes to standard error.
void printReportText(const Report& report, std::size_t limit);

} // namespace corelane::cli
