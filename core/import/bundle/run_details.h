#pragma once

#include "core/import/bundle/keyed_archive.h"
#include "core/merge/trace_builder.h"

#include <unordered_map>

namespace corelane::bundle {

/// The part of form.template that is about one run. Nil when the form lacks it.
Archived runDataIn(const Archived& form, int run);

/// The numbers of the runs that the form describes.
std::vector<int> runsIn(const Archived& form);

/// "9.2 (9C40b)". Empty before Xcode 8.
std::string instrumentsVersionIn(const Archived& runData);

using ThreadLabels = std::unordered_map<std::uint64_t, std::string>;

/// Reads the device, the target, the cores and the process names into the builder. Returns the
/// threads' labels by tid: a form lists thousands of threads that no table has.
ThreadLabels readRunDetails(const Archived& runData, int run, TraceBuilder& builder);

/// From exposedTableInfo.plist, which is there even when form.template is not.
struct RunConfiguration {
    std::size_t coreCount = 0;
    std::string system;
    bool isIntel = false;
    TracedScope scope = TracedScope::Unknown;
    /// The schemas that the recording's instruments asked for.
    std::vector<std::string> tables;
};

RunConfiguration readRunConfiguration(std::string_view bytes);

} // namespace corelane::bundle
