#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

#include <cmath>

namespace corelane::text {
namespace {

bool isHotTableHeading(std::string_view line) {
    const std::vector<std::string_view> words = splitWords(line);
    return words.size() == 3 && isAnyOf(words[0], {"FUNCTION", "MODULE", "LIBRARY"}) &&
           words[1] == "COUNT" && words[2] == "PCNT";
}

/// Compares the largest row's percentage with its share of the rows that were read.
class ShareCheck {
public:
    void add(std::uint64_t count, std::optional<double> percent) {
        total_ += count;
        if (percent && count >= largest_) {
            largest_ = count;
            percent_ = *percent;
        }
    }

    bool agree() const {
        constexpr double kPrecision = 0.1;
        return std::abs(100 * fraction(largest_, total_) - percent_) <= kPrecision;
    }

private:
    std::uint64_t total_ = 0;
    std::uint64_t largest_ = 0;
    double percent_ = 0;
};

} // namespace

bool isHotTable(const Head& head) {
    return head.opensWith(isHotTableHeading);
}

void readHotTable(TextInput& input) {
    Profile profile(input.facts, WeightUnit::Samples);
    // hotuser prints the same table.
    const bool inKernel = std::ranges::any_of(input.head.lines(), [](std::string_view line) {
        return isKernelModule(line.substr(0, line.find_first_of("` ")));
    });
    std::optional<bool> listsModules;
    ShareCheck shares;
    while (const std::optional<std::string_view> line = input.next()) {
        if (isHotTableHeading(*line)) {
            if (listsModules) {
                input.refuse("it holds several hotkernel tables. Save each in a file of its own.");
            }
            listsModules = !trim(*line).starts_with("FUNCTION");
            continue;
        }
        std::string_view name = *line;
        std::string_view percent = takeLastWord(name);
        const bool hasShare = skipSuffix(percent, "%");
        const std::optional<std::uint64_t> count = parseUnsigned(takeLastWord(name));
        if (listsModules && hasShare && count && !name.empty()) {
            FrameText place = *listsModules ? FrameText{name, name} : parseFrame(name);
            place.inKernel = inKernel;
            const FrameId frame = internFrame(input.catalog, place);
            profile.add({.stack = input.catalog.stacks.intern(std::span(&frame, 1))}, *count);
            ++input.facts.rows;
            shares.add(*count, parseDecimal(withDecimalPoint(percent)));
        } else if (!line->starts_with("Sampling...")) {
            input.skipLine();
        }
    }
    input.noteMissingLines("the counts do not give the percentages beside them",
                           shares.agree() ? 0 : 1);
}

} // namespace corelane::text
