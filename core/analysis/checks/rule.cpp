#include "core/analysis/checks/rule.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace corelane {
namespace {

struct SubjectWords {
    /// One that ends in a colon is followed by a name.
    std::string_view word;
    /// What an absolute bound may be in.
    std::vector<Dimension> dimensions;
    std::string_view example;
};

/// In the order of Rule::Subject.
const std::vector<SubjectWords>& subjectWords() {
    using enum Dimension;
    static const std::vector<SubjectWords> words{
        {"cpu", {Time}, "200ms"},
        {"function:", {Time, Share}, "200ms or 5%"},
        {"interval:", {Time}, "16ms"},
        {"launch", {Time}, "400ms"},
        {"hitches", {Number, Time}, "3 or 100ms"},
        {"memory", {Size}, "300MB"},
        {"wakeups", {Number, Rate}, "500 or 150/s"},
        {"e-core-share", {Share}, "5%"},
        {"sql:", {Number, Time, Size, Share}, "100, 200ms, 300MB or 5%"}};
    return words;
}

std::optional<Quantity> parseQuantity(std::string_view text) {
    struct Unit {
        std::string_view suffix;
        Dimension dimension;
        double factor;
    };
    using enum Dimension;
    static constexpr auto kUnits = std::to_array<Unit>({{"", Number, 1},
                                                        {"%", Share, 0.01},
                                                        {"/s", Rate, 1},
                                                        {"ns", Time, 1},
                                                        {"us", Time, 1e3},
                                                        {"µs", Time, 1e3},
                                                        {"ms", Time, 1e6},
                                                        {"s", Time, 1e9},
                                                        {"b", Size, 1},
                                                        {"kb", Size, 1e3},
                                                        {"mb", Size, 1e6},
                                                        {"gb", Size, 1e9},
                                                        {"kib", Size, 0x1p10},
                                                        {"mib", Size, 0x1p20},
                                                        {"gib", Size, 0x1p30}});
    const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::optional<double> number = parseDecimal(text.substr(0, end));
    const auto* const unit =
        std::ranges::find(kUnits, lowerCase(trim(text.substr(end))), &Unit::suffix);
    if (!number || unit == kUnits.end()) {
        return std::nullopt;
    }
    const double value = *number * unit->factor;
    return Quantity{unit->dimension == Time || unit->dimension == Size ? std::round(value) : value,
                    unit->dimension};
}

/// Takes the statistic off the end of an interval's name.
void takeStatistic(Rule& rule) {
    // In the order of Rule::Statistic.
    constexpr std::array<std::string_view, 4> kEndings{":median", ":p95", ":max", ":total"};
    for (std::size_t i = 0; i < kEndings.size(); ++i) {
        if (rule.name.ends_with(kEndings[i])) {
            rule.name.resize(rule.name.size() - kEndings[i].size());
            rule.statistic = static_cast<Rule::Statistic>(i);
            return;
        }
    }
}

} // namespace

Cell Quantity::cell() const {
    constexpr double kLargestWhole = 0x1p62;
    const auto whole =
        static_cast<std::int64_t>(std::llround(std::clamp(value, -kLargestWhole, kLargestWhole)));
    switch (dimension) {
    case Dimension::Time:
        return Nanos(whole);
    case Dimension::Size:
        return whole < 0 ? Cell(whole) : Size{static_cast<std::uint64_t>(whole)};
    case Dimension::Share:
        return Share{value, true};
    case Dimension::Cycles:
    case Dimension::Samples:
        return whole;
    default:
        return static_cast<double>(whole) == value ? Cell(whole) : Cell(value);
    }
}

std::string Quantity::text() const {
    const bool isCounted = dimension == Dimension::Cycles || dimension == Dimension::Samples;
    return formatCell(cell()) + (dimension == Dimension::Rate ? "/s" : "") +
           (isCounted ? " " + std::string(nameOf(dimension)) : "");
}

std::string_view nameOf(Dimension dimension) {
    constexpr std::array kNames{"number",     "ns",     "bytes",  "share",
                                "per-second", "cycles", "samples"};
    return kNames[indexOf(dimension)];
}

std::optional<Dimension> Rule::wantedDimension() const {
    return isRelative && bound.dimension == Dimension::Share ? std::nullopt
                                                             : std::optional(bound.dimension);
}

Rule parseRule(std::string_view text) {
    const auto mistake = [text](const std::string& cause) {
        return RuleError(quoteExcerpt(text) + " is no rule: " + cause);
    };
    const std::size_t split = text.rfind("<=");
    if (split == kNotFound) {
        throw mistake("write it as WHAT<=BOUND, in quotation marks, such as 'cpu<=+10%'.");
    }
    const std::string_view what = trim(text.substr(0, split));
    const auto words = std::ranges::find_if(subjectWords(), [what](const SubjectWords& subject) {
        return subject.word.ends_with(':') ? what.starts_with(subject.word) && what != subject.word
                                           : what == subject.word;
    });
    if (words == subjectWords().end()) {
        throw mistake("it can limit cpu, function:NAME, interval:NAME, launch, hitches, memory, "
                      "wakeups, e-core-share or sql:QUERY.");
    }
    Rule rule{printable(text), static_cast<Rule::Subject>(words - subjectWords().begin()),
              std::string(trim(what.substr(words->word.size())))};
    if (rule.subject == Rule::Subject::Interval) {
        takeStatistic(rule);
    }

    std::string_view bound = trim(text.substr(split + 2));
    const bool falls = bound.starts_with('-');
    rule.isRelative = falls || bound.starts_with('+');
    bound.remove_prefix(rule.isRelative ? 1 : 0);
    const std::optional<Quantity> quantity = parseQuantity(bound);
    rule.bound = quantity.value_or(Quantity());
    rule.bound.value *= falls ? -1 : 1;
    if (rule.bound.value == 0 && rule.bound.dimension == Dimension::Number) {
        rule.bound.dimension = words->dimensions.front();
    }
    const std::optional<Dimension> wanted = rule.wantedDimension();
    if (!quantity || (wanted && std::ranges::count(words->dimensions, *wanted) == 0)) {
        throw mistake(fmt::format(
            "its bound must be like {}, or against the side before, like +10%.", words->example));
    }
    return rule;
}

} // namespace corelane
