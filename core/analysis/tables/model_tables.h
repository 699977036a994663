#pragma once

#include "core/analysis/tables/computed_table.h"
#include "core/query/table_set.h"

namespace corelane {

/// The recording's own tables by name, and then those of the model, which every source has. The
/// trace must outlive the set and its tables.
TableSet tablesOf(const Trace& trace);

// The packed parts of the model, read in place.
ModelTable samplesTable(const Trace& trace, const Progress& progress);
ModelTable threadStatesTable(const Trace& trace, const Progress& progress);
ModelTable coreIntervalsTable(const Trace& trace, const Progress& progress);
ModelTable spansTable(const Trace& trace, const Progress& progress);
ModelTable eventsTable(const Trace& trace, const Progress& progress);

// What analyses derive.
ModelTable preemptionsTable(const Trace& trace, const Progress& progress);
ModelTable wakeupsTable(const Trace& trace, const Progress& progress);
ModelTable transitionsTable(const Trace& trace, const Progress& progress);
ModelTable marksTable(const Trace& trace, const Progress& progress);
ModelTable findingsTable(const Trace& trace, const Progress& progress);

} // namespace corelane
