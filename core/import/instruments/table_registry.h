#pragma once

#include "core/import/instruments/decoders.h"

namespace corelane::instruments {

struct KnownTable {
    std::string_view name;
    /// Null for a table that analyses read as it was recorded.
    DecoderPtr (*makeDecoder)(const DecoderContext&);

    /// The usual columns, as "mnemonic:type" or one word for both. Only for recognising rows that
    /// an export gives without their schema. Only newer versions have those after "|". Empty where
    /// the types are not known.
    std::string_view usualColumns;
};

/// Null for a table that no analysis depends on.
const KnownTable* findKnownTable(std::string_view name);

/// Every known table in each of its usual forms.
std::vector<Schema> usualSchemas();

} // namespace corelane::instruments
