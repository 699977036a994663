#pragma once

#include "core/model/catalog/catalog.h"
#include "core/model/facts.h"

#include <span>

namespace corelane {

/// What becomes of a link register that lies in no known image.
enum class StrayLinkRegister { Keep, Drop };

/// Gives the frames of the table's address-only stacks the images that they lay in at the time.
void placeAddresses(Catalog& catalog, std::span<const ImageLoad> loads, Facts& table,
                    StrayLinkRegister stray);

} // namespace corelane
