#pragma once

#include "core/analysis/overview/statements.h"
#include "core/analysis/reports/intervals.h"
#include "core/model/tracks/counter_tracks.h"

/// Statements that fit any table.
namespace corelane {

/// The start of a long text.
std::string excerptOf(std::string_view text);

/// By time. None when the range has no reading.
std::optional<double> meanOf(const CounterTrack& counter, TimeRange range);

/// Its mean and its peak.
void stateCounter(OverviewDraft& draft, Topic topic, const CounterTrack& counter,
                  const std::string& name);

/// The name whose intervals took the most time.
void stateSlowestName(OverviewDraft& draft, Topic topic, const std::string& lead,
                      const NamedIntervals& intervals);

} // namespace corelane
