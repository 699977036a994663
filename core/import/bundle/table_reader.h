#pragma once

#include "core/import/bundle/cell_resolver.h"
#include "core/import/bundle/store.h"
#include "core/import/instruments/table_sink.h"

#include <mutex>

namespace corelane::bundle {

/// Feeds stores to their tables. Several threads may read a store each: they inflate at the
/// same time, and take turns at the catalog.
class TableReader {
public:
    TableReader(const Members& members, CellResolver& cells, Catalog& catalog, Progress& progress,
                unsigned workers)
        : members_(members),
          cells_(cells),
          catalog_(catalog),
          progress_(progress),
          workers_(workers) {}

    /// Throws DamagedData, after which `facts` must not be used.
    void read(const Store& store, instruments::TableSink::Options options, Facts& facts);

private:
    const Members& members_;
    CellResolver& cells_;
    Catalog& catalog_;
    Progress& progress_;
    unsigned workers_;
    std::mutex catalogMutex_;
};

/// See StackReader. It is found by comparing the first samples with their raw counterparts.
std::uint64_t findAddressBias(const Members& members, const std::vector<Store>& stores,
                              const ArrayTable& arrays);

} // namespace corelane::bundle
