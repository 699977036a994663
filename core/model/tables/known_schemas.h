#pragma once

#include <span>
#include <string_view>

namespace corelane {

struct KnownSchema {
    /// A "*" at one end matches anything.
    std::string_view name;
    /// For its lanes. Empty for a table that has none.
    std::string_view title;
    /// What the guess from its cell types gets wrong, as "role=column". roles.h lists the roles.
    std::string_view roles;
};

/// Null for a table that has no line.
const KnownSchema* findKnownSchema(std::string_view name);

std::span<const KnownSchema> knownSchemas();

} // namespace corelane
