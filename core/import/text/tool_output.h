#pragma once

#include "core/import/stream_format.h"

/// The text that other profiling tools write, as one stream format.
namespace corelane::text {

bool isToolOutput(std::string_view head);
void readToolOutput(const StreamInput& input);

} // namespace corelane::text
