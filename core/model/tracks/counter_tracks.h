#pragma once

#include "core/model/tables/table_view.h"

namespace corelane {

/// One number of a table over time.
class CounterTrack {
public:
    struct Reading {
        /// A reading with no length holds until the next, unless that is unusually far off.
        TimeRange range;
        double value = 0;
        /// In the table.
        std::uint32_t row = 0;
    };

    CounterTrack(std::string name, std::string unit, ProcessId process,
                 std::vector<Reading> readings);

    const std::string& name() const { return name_; }
    /// As `symbolOf` spells it, or as the table does.
    const std::string& unit() const { return unit_; }
    /// None for a number about the whole machine.
    ProcessId process() const { return process_; }
    /// In time order. None reaches past the start of the next.
    const std::vector<Reading>& readings() const { return readings_; }
    double lowest() const { return lowest_; }

    /// The highest reading that touches the range, or null. It costs two searches, however many do.
    const Reading* highestIn(TimeRange range) const;

private:
    std::uint32_t higherOf(std::uint32_t a, std::uint32_t b) const {
        return readings_[b].value > readings_[a].value ? b : a;
    }

    std::string name_;
    std::string unit_;
    ProcessId process_;
    std::vector<Reading> readings_;
    double lowest_ = 0;
    /// A binary tree in an array: each node has the index of the highest reading below it.
    std::vector<std::uint32_t> peaks_;
};

/// One for each of the table's values, in each series and process, in the order of their first
/// rows.
std::vector<CounterTrack> counterTracksOf(const TableView& table, const Catalog& catalog);

} // namespace corelane
