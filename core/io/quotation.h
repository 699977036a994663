#pragma once

#include "core/io/byte_source.h"

namespace corelane {

/// Removes the "> " that mail and Markdown put before each line of a quotation. Passes any other
/// stream through. `name` is for messages.
std::unique_ptr<PeekableSource> unquoted(std::unique_ptr<PeekableSource> source,
                                         const std::string& name);

} // namespace corelane
