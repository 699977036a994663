#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace corelane::text {

/// A line as the tool wrote it, without what a terminal adds: colour codes, the echo of Ctrl-C and
/// white space at the end. None for a shell's prompt or a Markdown fence. The result may point into
/// `scratch`. As much of `margin` as the line starts with is removed too.
std::optional<std::string_view> withoutTerminalMarks(std::string_view line, std::string& scratch,
                                                     std::string_view margin = {});

} // namespace corelane::text
