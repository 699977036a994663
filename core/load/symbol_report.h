#pragma once

#include "core/model/catalog/image_symbols.h"
#include "core/model/notes.h"
#include "core/symbols/resolver.h"

namespace corelane {

/// Puts the answer for one image into words, for the table of images and for the notes.
ImageSymbols reportSymbols(const symbols::ImageRequest& request, const symbols::ImageAnswer& answer,
                           Notes& notes);

/// Warns when a dSYM or binary that the user gave is of no image in the recording.
void reportIfUnused(const std::filesystem::path& path,
                    const std::vector<const symbols::FoundImage*>& images,
                    const std::set<symbols::Uuid>& recorded, Notes& notes);

} // namespace corelane
