#pragma once

#include "tests/support/made_up.h"

namespace corelane::test {

/// A line for each row of the result, with " | " between the cells and "NULL" for an absent one.
/// A mistake gives "error: " and its message.
QString queried(const Trace& trace, const std::string& query, const Selection& selection = {});

} // namespace corelane::test
