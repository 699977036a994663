#pragma once

#include <filesystem>

namespace corelane::bench {

/// Groups the bundle's system calls by name, against the same rows in a table of SQLite's own; and
/// queries one millisecond of one thread, in a long trace against a short one.
void benchmarkQueries(const std::filesystem::path& bundle);

} // namespace corelane::bench
