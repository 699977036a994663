#pragma once

#include "core/symbols/image_contents.h"

/// Mach-O files of their own, read by LLVM. Every function throws DamagedData.
namespace corelane::symbols {

/// Whether the bytes start like a thin or fat Mach-O file. Never throws.
bool isMachO(Bytes file);

/// The Mach-O files in a fat file, or a thin file itself.
std::vector<Bytes> slicesOf(Bytes file);

struct MachOHeader {
    ImageLayout layout;
    std::string architecture;
    bool hasDwarf = false;
};

/// Reads only the load commands.
MachOHeader readMachOHeader(Bytes slice);

ImageContents readMachO(Bytes slice);

} // namespace corelane::symbols
