#pragma once

#include "core/analysis/reports/table.h"

#include <map>

/// Statistics of signposts, or of any table's intervals, by their names.
namespace corelane {

/// The selected intervals of each name that have both their ends, by start.
using NamedIntervals = std::map<std::string, std::vector<Place>>;

NamedIntervals signpostIntervals(const Trace& trace, const Selection& selection);
NamedIntervals tableIntervals(const Trace& trace, const Selection& selection,
                              const DataTable& table);

/// The time that they cover, in order and without overlaps.
std::vector<TimeRange> unionOf(std::span<const Place> places);

/// The statistics, the most time first, and a histogram. A row leads to its slowest interval.
Report intervalsReport(const NamedIntervals& intervals);
Report signpostsReport(const Trace& trace, const Selection& selection);
bool hasSignposts(const Trace& trace);

/// The slowest tenth, and the faster half. Each is in order, and without overlaps.
/// Throws InputError for a name that has too few intervals.
struct SlowAndUsual {
    std::vector<TimeRange> slow;
    std::vector<TimeRange> usual;
    /// "the 3 slowest Load"
    std::string slowName;
    std::string usualName;
};
SlowAndUsual slowAndUsual(const NamedIntervals& intervals, const std::string& name);

} // namespace corelane
