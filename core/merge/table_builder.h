#pragma once

#include "core/model/facts.h"
#include "core/model/trace.h"

#include <set>

namespace corelane {

/// Lists the tables in `trace`, and notes those that are empty or could not be read.
void listTables(Trace& trace, const std::vector<Facts*>& tables);

/// Moves the rows of all tables into `trace`. Tables of one name become one, in their order.
void takeTableRows(Trace& trace, const std::vector<Facts*>& tables);

/// Indexes the tables that analyses read process by process.
void indexTables(Trace& trace);

/// The owners of the rows that every load keeps.
std::set<ProcessId> processesInTables(const Trace& trace);

} // namespace corelane
