#pragma once

#include "core/store/saved_file.h"

namespace corelane::store {

/// The blocks of one run: its index and its sections.
std::vector<std::string> encodeRun(const Trace& trace, const Annotations& annotations,
                                   const WriteOptions& options, Progress& progress);

} // namespace corelane::store
