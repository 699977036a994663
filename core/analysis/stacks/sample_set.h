#pragma once

#include "core/query/selection.h"

#include <functional>

namespace corelane {

/// What a flame graph is of: samples, or the rows of a table that has stacks.
struct SampleSet {
    enum Kind : std::uint8_t {
        OnCpu,
        /// Time off the cores: samples of waiting threads, or else each wait under its call's
        /// stack.
        Waiting,
        /// Both together.
        WallClock,
        /// The pieces of the selected thread's critical path.
        CriticalPath,
        RowCount,
        RowDuration,
        RowSize
    };

    /// Implicit, since a kind that needs no table is a whole set.
    SampleSet(Kind ofKind = OnCpu, std::string ofTable = {})
        : kind(ofKind), table(std::move(ofTable)) {}

    Kind kind;
    std::string table;

    bool isOfTable() const { return kind >= RowCount; }
    bool operator==(const SampleSet&) const = default;
};

/// Each table of the recording that has stacks, by each weight that it has.
std::vector<SampleSet> sampleSetsOfTables(const Trace& trace);

/// "Leaks by size". Only for the set of a table.
std::string titleOf(const Trace& trace, const SampleSet& set);

/// Why the recording lacks the set of a table; or empty.
std::string whyMissing(const Trace& trace, const SampleSet& set);

/// Calls `visit` with each selected row as a sample. A duration counts as far as it is selected.
void forEachRowAsSample(const Trace& trace, const Selection& selection, const SampleSet& set,
                        const std::function<void(const Sample&, TimeRange)>& visit);

} // namespace corelane
