#pragma once

#include <string>
#include <string_view>

/// The text must be printable, as all that comes from a catalog is.
namespace corelane {

/// In its quotation marks.
std::string jsonString(std::string_view text);

/// For an element's text or an attribute's value.
std::string xmlText(std::string_view text);

/// In quotation marks only where it needs them. Text that a spreadsheet would run as a formula,
/// such as -[NSView display], gets an apostrophe before it. Not for numbers.
std::string csvField(std::string_view text);

/// The same for a cell between tabs, as a spreadsheet takes them from the clipboard. A number keeps
/// its sign.
std::string tabbedField(std::string_view text);

} // namespace corelane
