#pragma once

#include "core/symbols/image_contents.h"

/// What a Mac boots: the kernel and its extensions in one MH_FILESET, regrouped so that each
/// segment has moved by its own amount.
namespace corelane::symbols {

struct CollectionEntry {
    /// Such as "com.apple.kernel".
    std::string identifier;
    std::uint64_t fileOffset = 0;
    ImageLayout layout;
};

bool isKernelCollection(Bytes slice);

/// Whether the file is a collection still in the compressed IMG4 wrapper that it boots from.
bool isWrappedKernelCollection(Bytes file);

/// These throw DamagedData.
std::vector<CollectionEntry> entriesOfCollection(Bytes collection);
ImageContents readCollectionEntry(Bytes collection, std::uint64_t fileOffset);

} // namespace corelane::symbols
