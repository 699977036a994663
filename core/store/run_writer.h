#pragma once

#include "core/store/saved_file.h"

namespace corelane::store {

/// The blocks of one run: its description, its strings and its rows.
std::vector<std::string> encodeRun(const Trace& trace, const WriteOptions& options,
                                   Progress& progress);

} // namespace corelane::store
