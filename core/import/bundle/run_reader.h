#pragma once

#include "core/import/bundle/bundle_reader.h"
#include "core/import/bundle/store.h"

namespace corelane::bundle {

/// "corespace/run1/core"
std::string folderOfRun(int run);

/// Describes every store of the run, without inflating rows where a descriptor counts them.
std::vector<Store> describeStores(Members& members, int run);

/// Reads the details and the tables of one run into the builder. Throws InputError when the run has
/// tables that Corelane uses and none can be read.
void readRun(Members& members, int run, std::vector<Store> stores, const BundleRequest& request,
             TraceBuilder& builder);

} // namespace corelane::bundle
