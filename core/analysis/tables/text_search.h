#pragma once

#include "core/analysis/reports/table.h"

namespace corelane {

/// More matches than this are counted, and not listed.
inline constexpr std::size_t kMaxSearchRows = 10'000;

struct TextMatches {
    /// The earliest, in time order, each with its place on the timeline.
    Table listed;
    std::size_t count = 0;
};

/// The signposts, log messages and other named rows of the whole recording that hold the text,
/// whatever its case. Throws Cancelled.
TextMatches searchText(const Trace& trace, std::string_view text, const Progress& progress);

} // namespace corelane
