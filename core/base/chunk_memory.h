#pragma once

#include <cstddef>

namespace corelane {

inline constexpr std::size_t kLargestChunk = std::size_t{64} * 1024;

/// Memory for one chunk of a column, of at most kLargestChunk bytes. Chunks of one size share huge
/// pages where the system has them: mapping small pages costs more than filling them. With mimalloc
/// in its place, loads took 4 to 10 % longer. Throws std::bad_alloc.
void* allocateChunk(std::size_t bytes);

/// Memory goes back to the system as soon as the chunks around it are free too.
void freeChunk(void* chunk, std::size_t bytes) noexcept;

/// Has the system map the pages that chunks are about to use. Threads that fill neighbouring chunks
/// call it first and so share that work, where they would otherwise each clear the same huge page.
/// Only a hint: where the system cannot, nothing happens.
void mapFreshChunks();

} // namespace corelane
