#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace corelane {

/// For a file that no importer recognises: what it seems to be, and what to do instead.
std::string describeForeignFile(std::string_view head);

/// The same for RTF and HTML, and none for any other file. An importer could take these for the
/// text in them, and read their markup as data.
std::optional<std::string> describeFormattedText(std::string_view head);

} // namespace corelane
