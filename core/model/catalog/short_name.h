#pragma once

#include <string>
#include <string_view>

namespace corelane {

/// A readable name without its template arguments, parameters, qualifiers and return type:
/// "std::vector::push_back". A name whose brackets do not pair up comes back unchanged.
std::string shortName(std::string_view name);

} // namespace corelane
