#pragma once

#include "ui/timeline/rows/row.h"

namespace corelane::ui {

/// The user's marks, with their names. Null when there are none.
std::unique_ptr<Row> makeMarkRow(const ViewState& state);

} // namespace corelane::ui
