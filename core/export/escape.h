#pragma once

#include <string>
#include <string_view>

/// The text must be printable, as all that comes from a catalog is.
namespace corelane {

/// In its quotation marks.
std::string jsonString(std::string_view text);

/// For an element's text or an attribute's value.
std::string xmlText(std::string_view text);

/// In quotation marks only where it needs them.
std::string csvField(std::string_view text);

} // namespace corelane
