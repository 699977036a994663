#pragma once

#include "core/import/instruments/table.h"

namespace corelane::xctrace {

/// Where a node's xpath says that it comes from. The numbers count from 1.
struct NodePlace {
    int run = 1;
    std::optional<std::size_t> table{};
    std::optional<std::size_t> track{};
    std::optional<std::size_t> detail{};
};

/// From a start tag such as `<node xpath='//trace-toc[1]/run[2]/data[1]/table[4]'>`.
NodePlace placeOfNode(std::string_view startTag);

/// From a whole `<schema>` element. None when it is malformed.
std::optional<Schema> parseSchema(std::string_view xml);

/// Only the first node of an export has a schema, even when later nodes are other tables. This
/// finds the schema of such a node from the tags of a row, and from the name that the table of
/// contents gives it, if any. None when no schema fits, or more than one table does.
std::optional<Schema> identifySchema(const std::vector<std::string>& cellTags,
                                     const std::optional<Schema>& first,
                                     std::string_view listedName);

/// For a node that fits no schema: each column is named after its type.
Schema schemaFromTags(std::string name, const std::vector<std::string>& cellTags);

} // namespace corelane::xctrace
