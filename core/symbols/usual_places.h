#pragma once

#include "core/symbols/symbol_index.h"

#include <span>

namespace corelane::symbols {

/// An image or a shared cache, as a recording names it.
struct WantedImage {
    Uuid uuid{};
    /// On the recorded device. Empty when it is not known.
    std::string path{};
    bool isKernel = false;
};

/// Where macOS and Xcode keep symbols. Elsewhere than on a Mac, only a recorded path may exist.
struct UsualPlaces {
    std::filesystem::path root = "/";
    std::filesystem::path home{};
    /// Spotlight's search program. It is not run when it does not exist.
    std::filesystem::path mdfind = "/usr/bin/mdfind";

    static UsualPlaces ofThisUser();
};

/// Adds what the usual places have for these images. Cheap places come first, and a costly one is
/// searched only for an image that still needs it.
void searchUsualPlaces(SymbolIndex& index, const UsualPlaces& places,
                       std::span<const WantedImage> images);

} // namespace corelane::symbols
