#include "tests/bench/diagnosis.h"

#include "tests/bench/measure.h"

#include <fmt/format.h>

namespace corelane::bench {
namespace {

/// Prints the input's row without ending it, and returns the seconds of `diagnose`.
double printTimes(const std::filesystem::path& input) {
    const std::vector<Measurement> times = measureInTurns(
        {running(commandLine("summary", input)), running(commandLine("diagnose", input))});
    fmt::print("{:<36}{:>8.3f} s{:>8.3f} s{:>7.2f}×", input.filename().string(), times[0].seconds,
               times[1].seconds, times[1].seconds / times[0].seconds);
    return times[1].seconds;
}

} // namespace

void benchmarkDiagnosis(Paths inputs) {
    fmt::print("{:<36}{:>10}{:>10}{:>8}\n", "Diagnosis", "summary", "diagnose", "ratio");
    for (const std::filesystem::path& input : inputs) {
        printTimes(input);
        fmt::print("\n");
    }
}

void benchmarkCrowds(Paths pairs) {
    fmt::print("{:<36}{:>10}{:>10}{:>8}{:>8}\n", "Diagnosis of crowds", "summary", "diagnose",
               "ratio", "growth");
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        const double small = printTimes(pairs[i]);
        fmt::print("\n");
        const double large = printTimes(pairs[i + 1]);
        fmt::print("{:>7.1f}×\n", large / small);
    }
}

} // namespace corelane::bench
