#pragma once

#include <filesystem>
#include <span>

/// Each prints a table of `corelane-cli` against a baseline.
namespace corelane::bench {

using Paths = std::span<const std::filesystem::path>;

/// Against xmlwf; and the saved file against the export.
void benchmarkExports(Paths exports);

/// Against sha256sum.
void benchmarkCaptures(Paths captures);

/// The second of each pair of files against the first.
void benchmarkScaling(Paths pairs);

/// The saved file's size against that of zstd -3.
void benchmarkSavedSizes(Paths exports);

/// Against zlib.
void benchmarkBundle(const std::filesystem::path& archive);

/// Against llvm-symbolizer. The inputs are made in the folder.
void benchmarkSymbols(const std::filesystem::path& folder);

} // namespace corelane::bench
