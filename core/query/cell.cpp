#include "core/query/cell.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

struct Formatter {
    std::string operator()(std::monostate) const { return {}; }
    std::string operator()(std::string text) const {
        std::ranges::replace(text, '\n', ' ');
        return text;
    }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(Count count) const { return formatCount(count.value); }
    std::string operator()(Nanos length) const {
        return length == 0ns ? "0" : formatDuration(length);
    }
    std::string operator()(Instant time) const { return formatTime(time.value, 1us); }
    std::string operator()(Share share) const {
        return share.isFine ? fmt::format("{:.1f} %", 100 * share.value)
                            : formatPercent(share.value);
    }
    std::string operator()(double number) const {
        return fmt::format("{:.{}f}", number, number < 10 ? 2 : 0);
    }
    std::string operator()(Code code) const {
        return code.isHex ? formatHex(code.value) : std::to_string(code.value);
    }
    std::string operator()(Size size) const {
        return formatSize(size.value) + (size.isPerSecond ? "/s" : "");
    }
    std::string operator()(Measure measure) const {
        return measure.unit.empty() ? fmt::format("{:.15g}", measure.value)
                                    : fmt::format("{:.1f} {}", measure.value, measure.unit);
    }
    std::string operator()(const CallStack& stack) const {
        std::string text;
        std::string_view rest = stack.value;
        for (std::size_t at = rest.rfind(';'); at != kNotFound; at = rest.rfind(';')) {
            text.append(rest.substr(at + 1)).append(" ← ");
            rest.remove_suffix(rest.size() - at);
        }
        return text.append(rest);
    }
};

struct ToNumber {
    template <class T>
    std::optional<double> operator()(const T& cell) const {
        if constexpr (std::is_arithmetic_v<T>) {
            return static_cast<double>(cell);
        } else if constexpr (std::same_as<T, Nanos>) {
            return static_cast<double>(cell.count());
        } else if constexpr (requires { cell.value; }) {
            return (*this)(cell.value);
        } else {
            return std::nullopt;
        }
    }
};

template <class T>
bool isLessThan(const T& a, const Cell& b) {
    if constexpr (requires { a.value; }) {
        return a.value < std::get<T>(b).value;
    } else {
        return a < std::get<T>(b);
    }
}

} // namespace

Cell textOrNothing(std::string_view text) {
    return text.empty() ? Cell() : Cell(std::string(text));
}

Cell cellIf(bool known, const Cell& value) {
    if (known) {
        return value;
    }
    return {};
}

Cell weightCell(std::uint64_t weight, WeightUnit unit) {
    if (unit == WeightUnit::Bytes) {
        return Size{weight};
    }
    return unit == WeightUnit::Nanoseconds ? Cell(Nanos(weight)) : Cell(Count{weight});
}

std::string formatCell(const Cell& cell) {
    return std::visit(Formatter(), cell);
}

bool isNumber(const Cell& cell) {
    return numberIn(cell).has_value();
}

std::optional<double> numberIn(const Cell& cell) {
    return std::visit(ToNumber(), cell);
}

bool isLess(const Cell& a, const Cell& b) {
    if (a.index() == b.index()) {
        return std::visit([&b](const auto& value) { return isLessThan(value, b); }, a);
    }
    // Numbers of any kind go by their values, and before all text.
    const auto rankOf = [](const Cell& cell) {
        return std::tuple(cell.index() > 0, !isNumber(cell), numberIn(cell), cell.index());
    };
    return rankOf(a) < rankOf(b);
}

} // namespace corelane
