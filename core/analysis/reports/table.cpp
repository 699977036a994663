#include "core/analysis/reports/table.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

struct Formatter {
    std::string operator()(std::monostate) const { return {}; }
    std::string operator()(const std::string& text) const { return text; }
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
    return unit == WeightUnit::Nanoseconds ? Cell(Nanos(weight)) : Cell(Count{weight});
}

std::string formatCell(const Cell& cell) {
    return std::visit(Formatter(), cell);
}

bool isNumber(const Cell& cell) {
    return !std::holds_alternative<std::monostate>(cell) &&
           !std::holds_alternative<std::string>(cell);
}

bool isLess(const Cell& a, const Cell& b) {
    if (a.index() != b.index()) {
        return a.index() < b.index();
    }
    return std::visit([&b](const auto& value) { return isLessThan(value, b); }, a);
}

void Table::sortBy(std::string_view columnKey) {
    const auto column = static_cast<std::size_t>(
        std::ranges::find(columns, columnKey, &Column::key) - columns.begin());
    std::ranges::stable_sort(rows, [column](const Row& a, const Row& b) {
        return isLess(b.cells.at(column), a.cells.at(column));
    });
}

void Table::rankBy(std::string_view columnKey) {
    std::ranges::sort(rows, [](const Row& a, const Row& b) {
        return std::ranges::lexicographical_compare(a.cells, b.cells, isLess);
    });
    sortBy(columnKey);
}

std::vector<Table::Column> processColumns() {
    return {{"pid", "pid"}, {"process", "Process"}};
}

std::vector<Cell> processCells(const Catalog& catalog, ProcessId process) {
    if (!process) {
        return {Cell(), Cell()};
    }
    return {numberOf(catalog[process].pid), textOrNothing(catalog.strings[catalog[process].name])};
}

std::vector<Table::Column> threadColumns() {
    return joined(processColumns(), {{"tid", ""}, {"thread", "Thread"}});
}

std::vector<Cell> threadCells(const Catalog& catalog, ThreadId thread) {
    if (!thread) {
        return std::vector<Cell>(threadColumns().size());
    }
    return joined(processCells(catalog, catalog[thread].process),
                  {Count{numberOf(catalog[thread].tid)}, catalog.nameOf(thread)});
}

std::vector<Cell> otherThreadCells(const Catalog& catalog, ThreadId thread) {
    if (!thread) {
        return {Cell(), Cell(), Cell()};
    }
    return {processCells(catalog, catalog[thread].process).front(),
            Count{numberOf(catalog[thread].tid)}, catalog.labelOf(thread)};
}

} // namespace corelane
