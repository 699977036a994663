#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

#include <cmath>

namespace corelane::text {
namespace {

struct UnitName {
    std::string_view symbol;
    WeightUnit unit;
    double size;
};

constexpr std::uint64_t kMillisecond = 1'000'000;
constexpr std::array kUnits{
    UnitName{"ns", WeightUnit::Nanoseconds, 1},     UnitName{"µs", WeightUnit::Nanoseconds, 1e3},
    UnitName{"ms", WeightUnit::Nanoseconds, 1e6},   UnitName{"s", WeightUnit::Nanoseconds, 1e9},
    UnitName{"min", WeightUnit::Nanoseconds, 6e10}, UnitName{"cycles", WeightUnit::Cycles, 1},
    UnitName{"Kc", WeightUnit::Cycles, 1e3},        UnitName{"Mc", WeightUnit::Cycles, 1e6},
    UnitName{"Gc", WeightUnit::Cycles, 1e9},        UnitName{"Tc", WeightUnit::Cycles, 1e12}};

struct Weight {
    std::uint64_t amount = 0;
    WeightUnit unit = WeightUnit::Nanoseconds;
};

struct Row {
    Weight total;
    std::uint64_t self = 0;
    std::size_t indent = 0;
    std::string_view name;
};

bool isDeepCopyHeading(std::string_view line) {
    const std::string_view first = line.substr(0, line.find('\t'));
    return isAnyOf(first, {"Weight", "Running Time", "Bytes Used"}) &&
           contains(line, "\tSymbol Name");
}

/// "4.93 s  99.9%", "4273.0ms" or "1,34 Kc". A bare number is under the heading "Self (ms)".
std::optional<Weight> parseWeight(std::string_view cell) {
    constexpr double kLargest = 1e18;
    cell = trim(cell);
    const std::string digits =
        withDecimalPoint(cell.substr(0, cell.find_first_not_of("0123456789.,")));
    cell.remove_prefix(digits.size());
    const std::string_view symbol = cell.empty() ? "ms" : takeWord(cell);
    const auto* const unit = std::ranges::find(kUnits, symbol, &UnitName::symbol);
    const std::optional<double> value = parseDecimal(digits);
    if (!value || unit == kUnits.end() || *value * unit->size > kLargest) {
        return std::nullopt;
    }
    return Weight{static_cast<std::uint64_t>(std::llround(*value * unit->size)), unit->unit};
}

std::optional<Row> parseRow(std::string_view line, std::size_t nameColumn) {
    const std::vector<std::string_view> cells = split(line, '\t');
    if (nameColumn < 2 || cells.size() <= nameColumn) {
        return std::nullopt;
    }
    const std::optional<Weight> total = parseWeight(cells[0]);
    const std::optional<Weight> self = trim(cells[1]) == "-" ? Weight() : parseWeight(cells[1]);
    if (!total || !self) {
        return std::nullopt;
    }
    return Row{*total, self->amount, indentOf(cells[nameColumn]), trim(cells[nameColumn])};
}

} // namespace

bool isDeepCopy(const Head& head) {
    return head.opensWith(isDeepCopyHeading);
}

void readDeepCopy(TextInput& input) {
    // Instruments rounds each weight to three digits or more.
    constexpr double kRoundingError = 0.02;
    if (input.head.hasLineStarting("Bytes Used")) {
        input.refuse(
            "a call tree of Allocations. Corelane shows CPU use; copy one of Time Profiler.");
    }
    Facts& facts = input.facts;
    std::optional<Profile> profile;
    std::vector<std::pair<std::size_t, StackId>> callers;
    std::size_t nameColumn = 0;
    std::uint64_t ofRoots = 0;
    std::uint64_t ofSelves = 0;
    while (const std::optional<std::string_view> line = input.next()) {
        if (isDeepCopyHeading(*line)) {
            nameColumn = split(line->substr(0, line->find("\tSymbol Name")), '\t').size();
            continue;
        }
        const std::optional<Row> row = parseRow(*line, nameColumn);
        if (!row) {
            input.skipLine();
            continue;
        }
        if (const WeightUnit unit = row->total.unit; !profile) {
            profile.emplace(facts, unit, unit == WeightUnit::Cycles ? 1 : kMillisecond);
        }
        while (!callers.empty() && callers.back().first >= row->indent) {
            callers.pop_back();
        }
        // A copy may start at any depth.
        const std::size_t deepest = callers.empty() ? row->indent : callers.back().first + 1;
        input.noteMissingLines("a row stands under no caller", row->indent > deepest ? 1 : 0);
        ofRoots += callers.empty() ? row->total.amount : 0;
        ofSelves += row->self;
        const FrameId frame = internFrame(input.catalog, {.symbol = row->name});
        const StackId stack = input.catalog.stacks.intern(
            std::span(&frame, 1), callers.empty() ? StackId() : callers.back().second);
        callers.emplace_back(row->indent, stack);
        profile->add({.stack = stack}, row->self);
        ++facts.rows;
    }
    if (ofRoots > 0 && std::abs(1 - fraction(ofSelves, ofRoots)) > kRoundingError) {
        facts.notes.warn("partial-call-tree",
                         "The self weights add up to " + formatWeight(ofSelves, facts.weightUnit) +
                             ", but the roots to " + formatWeight(ofRoots, facts.weightUnit) +
                             ". Rows are missing from the copy.");
    }
}

} // namespace corelane::text
