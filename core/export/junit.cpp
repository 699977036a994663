#include "core/export/junit.h"

#include "core/base/text.h"
#include "core/export/escape.h"

#include <fmt/format.h>

namespace corelane {

void writeJunit(std::ostream& out, std::span<const RuleResult> results,
                const std::vector<std::string>& conditions) {
    using Outcome = RuleResult::Outcome;
    const auto count = [results](Outcome outcome) {
        return std::ranges::count(results, outcome, &RuleResult::outcome);
    };
    const std::string totals =
        fmt::format(R"(tests="{}" failures="{}" errors="{}")", results.size(),
                    count(Outcome::Broken), count(Outcome::NotMeasured));
    out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites " << totals
        << ">\n  <testsuite name=\"corelane\" " << totals << ">\n";
    for (const RuleResult& result : results) {
        std::vector<std::string> lines{describeFigures(result), result.reason};
        std::ranges::transform(result.functions, std::back_inserter(lines), &FunctionGrowth::text);
        lines.insert(lines.end(), conditions.begin(), conditions.end());
        std::erase(lines, "");
        std::ranges::transform(lines, lines.begin(), xmlText);

        // In the order of Outcome.
        constexpr std::array kTags{"system-out", "failure", "error"};
        const std::string message =
            result.outcome == Outcome::Passed ? "" : " message=\"" + lines.front() + '"';
        out << fmt::format("    <testcase classname=\"corelane.check\" name=\"{0}\">\n      "
                           "<{1}{2}>{3}</{1}>\n    </testcase>\n",
                           xmlText(result.rule.text), kTags[indexOf(result.outcome)], message,
                           join(lines, "\n"));
    }
    out << "  </testsuite>\n</testsuites>\n";
}

} // namespace corelane
