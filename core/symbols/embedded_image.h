#pragma once

#include "core/symbols/image_contents.h"

#include <functional>

/// Images inside a kernel collection or a shared cache. LLVM cannot read them, because their
/// offsets point outside the image. Every function throws DamagedData.
namespace corelane::symbols {

struct LoadCommand {
    std::uint32_t type = 0;
    /// All of it, from the type on.
    Bytes bytes;
};

/// `image` starts with a 64-bit Mach-O header, and may go on past the image's end.
std::vector<LoadCommand> loadCommandsOf(Bytes image);

ImageLayout readEmbeddedLayout(Bytes image);

/// Gives the bytes from a file offset in one of the image's load commands onwards.
using LinkEditReader = std::function<Bytes(const ImageLayout& layout, std::uint64_t fileOffset)>;

ImageContents readEmbeddedImage(Bytes image, const LinkEditReader& linkEdit);

} // namespace corelane::symbols
