#pragma once

#include "core/import/xctrace/elements.h"

#include <optional>

namespace corelane::xctrace {

/// Parses one whole row with pugixml, however it is spelt, and returns how many cells it has.
/// None for a malformed row; the list may then hold some of its elements.
std::optional<std::size_t> parseRow(std::string_view row, ElementList& list);

/// The same for a row of a track's details. Each attribute and each child gives a name and a value.
std::optional<std::size_t> parseDetailRow(std::string_view row, ElementList& list);

/// The element names of a row's cells. Empty for a malformed row.
std::vector<std::string> cellTagsOf(std::string_view row);

} // namespace corelane::xctrace
