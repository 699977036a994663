// Makes the benchmark's inputs and takes its figures. run.sh calls it; see docs/performance.md.

#include "core/base/text.h"
#include "tests/bench/crowds.h"
#include "tests/bench/diagnosis.h"
#include "tests/bench/flame.h"
#include "tests/bench/loading.h"
#include "tests/bench/queries.h"
#include "tests/bench/raw_events.h"
#include "tests/bench/varied_samples.h"

#include <cstdio>
#include <vector>

namespace corelane::bench {
namespace {

void run(std::string_view command, Paths paths) {
    const bool hasOne = paths.size() == 1;
    const auto count = [paths] {
        return parseUnsigned(paths[0].string()).value();
    };
    if (command == "exports") {
        benchmarkExports(paths);
    } else if (command == "captures") {
        benchmarkCaptures(paths);
    } else if (command == "scaling") {
        benchmarkScaling(paths);
    } else if (command == "diagnosis") {
        benchmarkDiagnosis(paths);
    } else if (command == "crowds") {
        benchmarkCrowds(paths);
    } else if (command == "sizes") {
        benchmarkSavedSizes(paths);
    } else if (command == "bundle" && hasOne) {
        benchmarkBundle(paths[0]);
    } else if (command == "queries" && hasOne) {
        benchmarkQueries(paths[0]);
    } else if (command == "symbols" && hasOne) {
        benchmarkSymbols(paths[0]);
    } else if (command == "flame") {
        benchmarkFlame();
    } else if (command == "make-events" && hasOne) {
        writeRawEvents("/dev/stdout", count());
    } else if (command == "make-powermetrics" && hasOne) {
        writeCrowdedPowermetrics(stdout, count());
    } else if (command == "make-strace" && hasOne) {
        writeCrowdedStrace(stdout, count());
    } else if (command == "make-samples") {
        writeVariedSamples(stdout);
    } else {
        throw std::runtime_error(
            "usage: corelane-bench exports FILE… | captures FILE… | scaling SMALL LARGE… | sizes "
            "FILE… | diagnosis FILE… | crowds SMALL LARGE… | bundle ZIP | queries ZIP | symbols "
            "FOLDER | flame | "
            "make-events COUNT | make-powermetrics COUNT | make-strace COUNT | make-samples");
    }
}

} // namespace
} // namespace corelane::bench

int main(int argc, char** argv) {
    try {
        const std::vector<std::filesystem::path> paths(argv + std::min(argc, 2), argv + argc);
        corelane::bench::run(argc > 1 ? argv[1] : "", paths);
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return EXIT_FAILURE;
    }
}
