#pragma once

#include <set>
#include <string>

namespace corelane {

/// ` The nearest names are "draw", "drawAll".` Empty when there are no names.
std::string suggestNames(const std::string& asked, const std::set<std::string>& names);

} // namespace corelane
