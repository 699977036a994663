#pragma once

#include "core/import/bundle/export_advice.h"
#include "core/import/bundle/members.h"
#include "core/merge/trace_builder.h"

namespace corelane::bundle {

struct BundleRequest {
    BundlePlace place;
    /// Defaults to the last run with data.
    std::optional<int> run;
    unsigned workers = 1;
    Progress& progress;
};

/// Lists the runs of a `.trace` bundle in the builder, and reads one of them. It goes by the
/// structures that are present, never by version. Throws InputError when nothing can be read.
void readBundle(Members& members, const BundleRequest& request, TraceBuilder& builder);

} // namespace corelane::bundle
