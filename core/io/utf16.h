#pragma once

#include "core/io/byte_source.h"

#include <bit>

namespace corelane {

/// Converts UTF-16 text, as PowerShell and Notepad save it, to UTF-8. Passes any other through.
std::unique_ptr<PeekableSource> asUtf8(std::unique_ptr<PeekableSource> source);

std::string utf8FromUtf16(std::string_view bytes, std::endian order);

} // namespace corelane
