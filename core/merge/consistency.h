#pragma once

#include "core/model/catalog/catalog.h"
#include "core/model/facts.h"

namespace corelane {

/// Exports carry no identity, so files count as one recording unless they contradict each other.
/// Throws InputError, naming both files, for one thread in two processes, one core of two kinds,
/// a core beyond `coreCount` (0 when it is not known), or two different copies of a table that
/// overlap in time.
void checkOneRecording(const std::vector<Facts*>& tables, const Catalog& catalog,
                       std::size_t coreCount);

/// Removes each table that repeats an earlier one row for row, with a note.
void dropRepeatedTables(std::vector<Facts*>& tables, Notes& notes);

} // namespace corelane
