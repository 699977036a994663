#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

#include <cmath>

namespace corelane::text {
namespace {

constexpr std::uint64_t kThousand = 1000;

struct FoldedLine {
    std::string_view stack;
    std::uint64_t thousandths = 0;
};

struct Total {
    StackId stack;
    std::uint64_t thousandths = 0;
};

bool isComment(std::string_view line) {
    return line.starts_with("# ") || line.starts_with("//") || line == "#";
}

std::optional<std::uint64_t> parseThousandths(std::string_view text) {
    constexpr std::uint64_t kLargest = ~std::uint64_t{0} / kThousand;
    if (const std::optional<std::uint64_t> whole = parseUnsigned(text)) {
        return *whole < kLargest ? std::optional(*whole * kThousand) : std::nullopt;
    }
    const std::optional<double> value = parseDecimal(text);
    if (!value || *value >= static_cast<double>(kLargest) / 2) {
        return std::nullopt;
    }
    return std::llround(*value * kThousand);
}

std::optional<FoldedLine> parseLine(std::string_view line) {
    const std::optional<std::uint64_t> value = parseThousandths(takeLastWord(line));
    return value && !line.empty() ? std::optional(FoldedLine{line, *value}) : std::nullopt;
}

/// Every line ends in two numbers. A single line may well name a frame that ends in one.
bool isDifferential(const Head& head) {
    std::size_t pairs = 0;
    std::size_t singles = 0;
    // Of more than a few lines, the last may be cut short.
    constexpr std::size_t kFewLines = 8;
    const std::vector<std::string>& lines = head.lines();
    const std::size_t whole = lines.size() - (lines.size() > kFewLines ? 1 : 0);
    for (const std::string& line : std::span(lines).first(whole)) {
        if (const std::optional<FoldedLine> parsed = parseLine(line); parsed && !isComment(line)) {
            ++(parseLine(parsed->stack) ? pairs : singles);
        }
    }
    return pairs > 1 && singles == 0;
}

StackId internStack(Catalog& catalog, std::string_view text) {
    std::vector<FrameId> frames;
    for (const std::string_view name : split(text, ';')) {
        if (!name.empty()) {
            frames.push_back(
                internFrame(catalog, {.symbol = name, .inKernel = name.ends_with("_[k]")}));
        }
    }
    std::ranges::reverse(frames);
    return catalog.stacks.intern(frames);
}

void fill(Facts& facts, const std::vector<Total>& totals) {
    const bool whole = std::ranges::all_of(
        totals, [](const Total& total) { return total.thousandths % kThousand == 0; });
    Profile profile(facts, whole ? WeightUnit::Samples : WeightUnit::Thousandths, kThousand);
    for (const Total& total : totals) {
        profile.add({.stack = total.stack},
                    whole ? total.thousandths / kThousand : total.thousandths);
    }
    facts.rows = totals.size();
    noteUnstatedUnit(facts);
}

} // namespace

bool isFolded(const Head& head) {
    std::size_t others = 0;
    std::size_t stacks = 0;
    std::size_t deepStacks = 0;
    for (const std::string& line : head.lines()) {
        if (isComment(line)) {
            continue;
        }
        const std::optional<FoldedLine> parsed = parseLine(line);
        // Prose and code put a space after a semicolon.
        if (!parsed || isSpace(line.front()) || contains(parsed->stack, "; ") ||
            line.find('\0') != kNowhere) {
            ++others;
            continue;
        }
        ++stacks;
        deepStacks += contains(parsed->stack, ";") ? 1 : 0;
    }
    return deepStacks > 0 && 4 * deepStacks >= stacks && 3 * others <= stacks;
}

void readFolded(TextInput& input) {
    const bool differential = isDifferential(input.head);
    std::vector<Total> before;
    std::vector<Total> after;
    while (const std::optional<std::string_view> line = input.next()) {
        if (isComment(*line)) {
            continue;
        }
        const std::optional<FoldedLine> last = parseLine(*line);
        const std::optional<FoldedLine> first =
            last && differential ? parseLine(last->stack) : last;
        if (!first) {
            input.skipLine();
            continue;
        }
        const StackId stack = internStack(input.catalog, first->stack);
        after.push_back({stack, last->thousandths});
        if (differential) {
            before.push_back({stack, first->thousandths});
        }
    }
    if (differential) {
        input.facts.notes.info("differential", input.facts.file +
                                                   " has two values for each stack. "
                                                   "Run 1 has the first, and run 2 the second.");
        fill(input.builder.tables.emplace_back(input.facts), before);
        input.facts.run = 2;
    }
    fill(input.facts, after);
}

} // namespace corelane::text
