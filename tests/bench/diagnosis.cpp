#include "tests/bench/diagnosis.h"

#include "tests/bench/measure.h"

#include <fmt/format.h>

namespace corelane::bench {

void benchmarkDiagnosis(Paths inputs) {
    fmt::print("{:<36}{:>10}{:>10}{:>8}\n", "Diagnosis", "summary", "diagnose", "ratio");
    for (const std::filesystem::path& input : inputs) {
        const std::vector<Measurement> times = measureInTurns(
            {running(commandLine("summary", input)), running(commandLine("diagnose", input))});
        fmt::print("{:<36}{:>8.3f} s{:>8.3f} s{:>7.2f}×\n", input.filename().string(),
                   times[0].seconds, times[1].seconds, times[1].seconds / times[0].seconds);
    }
}

} // namespace corelane::bench
