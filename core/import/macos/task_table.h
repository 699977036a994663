#pragma once

#include "core/import/macos/power_log.h"

namespace corelane::text {

/// The fixed-width table under powermetrics' "Running tasks". Options add columns in the middle.
class TaskTable {
public:
    static bool isHeading(std::string_view line);

    explicit TaskTable(std::string_view heading);

    /// Whether it is the row of a coalition, which sums the indented rows below it.
    bool isGroup(std::string_view line) const;

    std::optional<PowerSample::Task> parse(std::string_view line) const;

private:
    struct Place {
        std::size_t start = 0;
        std::size_t width = 0;
    };

    static Place find(std::string_view heading, std::string_view title);
    /// The rates in a column, without the totals that a summary adds in square brackets.
    static std::vector<double> numbersIn(std::string_view line, Place place);

    std::size_t nameWidth_;
    Place cpu_;
    Place user_;
    Place wakeups_;
    Place qos_;
    Place performance_;
    Place energy_;
};

} // namespace corelane::text
