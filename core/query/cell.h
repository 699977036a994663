#pragma once

#include "core/model/schedule/sample.h"

#include <string>
#include <variant>

namespace corelane {

/// A number of things. A plain integer is an id or a code, and is written without separators.
struct Count {
    std::uint64_t value = 0;
};

/// From the start of the recording. Plain Nanos are a length.
struct Instant {
    Nanos value{};
};

/// From 0 to 1.
struct Share {
    double value = 0;
    /// Shown to a tenth of a per cent, as profilers do.
    bool isFine = false;
};

/// An id or a code that may need all 64 bits.
struct Code {
    std::uint64_t value = 0;
    bool isHex = false;
};

/// In bytes.
struct Size {
    std::uint64_t value = 0;
    bool isPerSecond = false;
};

/// A recorded decimal, shown with all its digits.
struct Measure {
    double value = 0;
    /// A literal, or empty.
    std::string_view unit{};
};

/// "root;…;leaf". People are shown the leaf first.
struct CallStack {
    std::string value;
};

/// The first alternative stands for what was not recorded.
using Cell = std::variant<std::monostate, std::string, std::int64_t, Count, Nanos, Instant, Share,
                          double, Code, Size, Measure, CallStack>;

/// Not recorded when empty.
Cell textOrNothing(std::string_view text);

/// Not recorded unless `known`.
Cell cellIf(bool known, const Cell& value);

template <class T>
Cell orNothing(const std::optional<T>& value) {
    return cellIf(value.has_value(), value.value_or(T()));
}

/// A length of time, a size or a count, as the unit has it.
Cell weightCell(std::uint64_t weight, WeightUnit unit);

/// As the window and the terminal show it, on one line. Empty for what was not recorded.
std::string formatCell(const Cell& cell);

/// Whether it is aligned to the right.
bool isNumber(const Cell& cell);

/// The order of one column. What was not recorded comes first.
bool isLess(const Cell& a, const Cell& b);

/// None for a cell that is no number.
std::optional<double> numberIn(const Cell& cell);

} // namespace corelane
