#pragma once

#include <string>
#include <string_view>

namespace corelane {

/// For a file that no importer recognises: what it seems to be, and what to do instead.
std::string describeForeignFile(std::string_view head);

} // namespace corelane
