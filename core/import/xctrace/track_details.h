#pragma once

#include "core/model/tables/schema.h"

/// Allocations, Leaks and VM Tracker export the details of their tracks: rows of attributes, with
/// no schema. Columns get their types, and tables their names, from the attributes' names.
namespace corelane::xctrace {

/// The column for an attribute, or for a child element.
ColumnSpec detailColumn(std::string_view name);

/// None for an attribute that is text.
std::optional<Value> numberInDetail(std::string_view name, std::string_view text);

/// "leaks", "allocations" or "vm-regions". Empty for other details.
std::string_view nameOfDetails(const Schema& schema);

} // namespace corelane::xctrace
