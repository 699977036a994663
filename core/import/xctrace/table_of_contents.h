#pragma once

#include "core/merge/trace_builder.h"

namespace corelane::xctrace {

/// Reads a whole `<trace-toc>` element, or a lone `<info>` element, which is taken for run 1.
/// False when the XML is malformed. Throws InputError when it contradicts an earlier one.
bool readTableOfContents(std::string_view xml, const std::string& file, TraceBuilder& builder);

} // namespace corelane::xctrace
