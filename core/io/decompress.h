#pragma once

#include "core/io/byte_source.h"

namespace corelane {

bool isZstd(PeekableSource& source);

/// Unpacks a zstd or gzip stream, told by its first bytes, and passes any other through.
/// A damaged or cut-off stream ends early and says why in `damage()`.
std::unique_ptr<PeekableSource> decompressed(std::unique_ptr<ByteSource> source);

/// The same for a zlib stream.
std::unique_ptr<ByteSource> inflated(std::unique_ptr<ByteSource> source);

} // namespace corelane
