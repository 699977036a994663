#pragma once

struct sqlite3;

namespace corelane::sql {

/// Adds the aggregates median(x), percentile(x, 0 to 100) and percentile_cont(x, 0 to 1), which
/// interpolate, and percentile_disc(x, 0 to 1), which goes by nearest rank as Corelane's tables do.
void addPercentileFunctions(sqlite3* database);

} // namespace corelane::sql
