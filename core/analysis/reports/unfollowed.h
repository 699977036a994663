#pragma once

#include "core/analysis/reports/table.h"

namespace corelane {

/// The parts of a selection that a table's data know nothing of.
struct Unfollowed {
    bool process = false;
    bool threads = false;
    bool cores = false;
};

/// Adds to the caption which of them are selected, so that the rows are not taken for theirs.
void sayUnfollowed(Table& table, const Selection& selection, Unfollowed parts);

/// Where the selected process was not traced, says that of each empty table, in place of a caption
/// that would say that nothing happened.
Report withUntracedExplained(Report report, const Trace& trace, const Selection& selection);

} // namespace corelane
