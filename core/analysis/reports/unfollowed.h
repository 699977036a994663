#pragma once

#include "core/analysis/table.h"

namespace corelane {

/// The parts of a selection that a table's data know nothing of.
struct Unfollowed {
    bool process = false;
    bool threads = false;
    bool cores = false;
};

/// Adds to the caption which of them are selected, so that the rows are not taken for theirs.
void sayUnfollowed(Table& table, const Selection& selection, Unfollowed parts);

} // namespace corelane
