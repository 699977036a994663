#pragma once

#include "app/cli/json.h"
#include "core/analysis/reports/table.h"

namespace corelane::cli {

/// Of each table, without --all.
inline constexpr std::size_t kUsualRows = 40;

/// Writes each table under its key, with every row, after any `more` keys.
void printReportJson(const Trace& trace, const Report& report, const Json& more = Json::object());

/// Writes at most `limit` rows of each table. Why one is empty goes to standard error.
void printReportText(const Report& report, std::size_t limit);

} // namespace corelane::cli
