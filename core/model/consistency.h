#pragma once

#include "core/model/catalog.h"
#include "core/model/facts.h"

namespace corelane {

/// Exports carry no identity, so files count as one recording unless they contradict each other.
/// Throws InputError, naming both files, for one thread in two processes, one core of two kinds,
/// or two different copies of a table that overlap in time.
void checkOneRecording(const std::vector<Facts*>& tables, const Catalog& catalog);

/// Removes each table that repeats an earlier one row for row, with a note.
void dropRepeatedTables(std::vector<Facts*>& tables, Notes& notes);

} // namespace corelane
