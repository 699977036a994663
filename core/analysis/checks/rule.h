#pragma once

#include "core/query/cell.h"

#include <stdexcept>

namespace corelane {

/// What a figure counts.
enum class Dimension : std::uint8_t { Number, Time, Size, Share, Rate, Cycles, Samples };

/// Nanoseconds, bytes, a share from 0 to 1, or a number, which for a rate is each second.
struct Quantity {
    double value = 0;
    Dimension dimension = Dimension::Number;

    Cell cell() const;
    /// "200 ms", "5 %", "150/s"
    std::string text() const;
};

/// "ns", "bytes", "share" and so on. Scripts rely on these.
std::string_view nameOf(Dimension dimension);

/// A limit of `check`: "cpu<=+10%".
struct Rule {
    enum class Subject : std::uint8_t {
        Cpu,
        Function,
        Interval,
        Launch,
        Hitches,
        Memory,
        Wakeups,
        ECoreShare,
        Sql
    };
    enum class Statistic : std::uint8_t { Median, P95, Max, Total };

    /// As it was written.
    std::string text;
    Subject subject = Subject::Cpu;
    /// A function, an interval or a query.
    std::string name{};
    Statistic statistic = Statistic::Median;
    Quantity bound{};
    /// The bound is added to the figure before; or if it is a share, that share of the figure is.
    bool isRelative = false;

    /// What the bound asks the figure to be in. None where any will do.
    std::optional<Dimension> wantedDimension() const;
};

/// The message is for the user.
class RuleError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws RuleError.
Rule parseRule(std::string_view text);

} // namespace corelane
