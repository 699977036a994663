#pragma once

#include "core/analysis/reports/table.h"

namespace corelane {

/// In the order in which an overview tells them. Scripts rely on their names.
enum class Topic : std::uint8_t {
    Launch,
    Frames,
    HotPath,
    Cores,
    Waits,
    Intervals,
    Memory,
    Energy,
    Counters,
    Log,
    Tables
};

constexpr std::string_view nameOf(Topic topic) {
    constexpr std::array kNames{"launch", "frames", "hot-path", "cores", "waits", "intervals",
                                "memory", "energy", "counters", "log",   "tables"};
    return kNames[indexOf(topic)];
}

/// A fact about a recording. Unlike a finding, it claims no fault.
struct Statement {
    Topic topic = Topic::Tables;
    std::string text;
    Place place{};
    /// The function that it is about, or empty.
    std::string function{};
    /// It is the first to go when there is too much to say.
    bool isDetail = false;
};

/// What the recording says of the selected process and range, in about six sentences at most. With
/// no process selected, those about threads are of the one that the recording is about.
std::vector<Statement> overviewOf(const Trace& trace, const Selection& selection);

} // namespace corelane
