#pragma once

#include "core/load/symbol_options.h"
#include "core/merge/trace_builder.h"
#include "core/symbols/symbol_index.h"

namespace corelane {

/// Puts the frames that have no image, and lie where the user says that a binary did, into that
/// binary. An address that cannot be used gets a warning.
void placeGivenImage(TraceBuilder& builder, symbols::SymbolIndex& index, const LoadAddress& given);

} // namespace corelane
