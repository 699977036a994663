#pragma once

#include "core/io/byte_source.h"

#include <cstdint>
#include <ostream>
#include <span>
#include <string>

/// A block is a zstd frame with its size and its checksum. Reading throws DamagedData.
namespace corelane::store {

/// Both take the same time to read back.
enum class Effort { Quick, Thorough };

/// Each of the parts, which end at these offsets, gets statistics of its own.
std::string compress(std::string_view bytes, Effort effort,
                     std::span<const std::size_t> partEnds = {});

std::string decompress(std::string_view block);
/// The same into memory that each thread keeps. The bytes last until its next call.
std::string_view decompressBriefly(std::string_view block, std::size_t largest);

void writeWord(std::ostream& out, std::uint32_t word);
std::uint32_t readWord(ByteSource& source);

void writeBlock(std::ostream& out, std::string_view block);
std::string readBlock(ByteSource& source);

} // namespace corelane::store
