#pragma once

#include "core/query/selection.h"
#include "core/query/table_set.h"

struct sqlite3;

namespace corelane::sql {

struct TableSource {
    const Trace& trace;
    const Selection& selection;
    const NamedTable& table;
    const Progress& progress;
};

/// Lets queries read the table in place. It is made when one first names it. The source must
/// outlive the database.
void addVirtualTable(sqlite3* database, TableSource& source);

} // namespace corelane::sql
