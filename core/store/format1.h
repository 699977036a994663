#pragma once

#include "core/store/description.h"

namespace corelane::store {

/// What a file of format 1 held of tables as its own structures, now as rows. Their texts cannot be
/// interned until the catalog is whole.
struct Format1Tables {
    DataTables tables;
    /// The name and the unit of each series, which the rows of kPowerCounters refer to by number.
    std::vector<std::pair<std::string, std::string>> counters;

    void moveInto(Trace& trace);
};

/// Reads the first block of a run of format 1, after its counts. Throws DamagedData.
Format1Tables decodeFormat1(Decoder& decoder, Inventory& inventory, Trace& trace);

} // namespace corelane::store
