// Times corelane-cli against a baseline on the same files, in the same run. See
// docs/performance.md.

#include "core/base/text.h"
#include "core/demo/demo.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <vector>

namespace corelane::bench {
namespace {

namespace fs = std::filesystem;
using Seconds = std::chrono::duration<double>;

constexpr int kRepeats = 3;
constexpr double kMegabyte = 1e6;

struct Measurement {
    double seconds = 0;
    double peakBytes = 0;
};

[[noreturn]] void become(std::vector<std::string> command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    const int sink = open("/dev/null", O_WRONLY);
    dup2(sink, STDOUT_FILENO);
    dup2(sink, STDERR_FILENO);
    execvp(arguments[0], arguments.data());
    _exit(EXIT_FAILURE);
}

Measurement measure(const std::vector<std::string>& command) {
#ifdef __APPLE__
    constexpr double kBytesPerUnit = 1;
#else
    constexpr double kBytesPerUnit = 1024;
#endif
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
        become(command);
    }
    int status = -1;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        throw std::runtime_error("failed: " + join(command, " "));
    }
    return {Seconds(std::chrono::steady_clock::now() - start).count(),
            static_cast<double>(usage.ru_maxrss) * kBytesPerUnit};
}

/// The best time and the worst peak of each. They take turns, so that both meet the same noise.
template <class Baseline>
std::pair<Measurement, double> compare(const fs::path& input, Baseline baselineSeconds) {
    Measurement ours{std::numeric_limits<double>::max(), 0};
    double baseline = std::numeric_limits<double>::max();
    for (int i = 0; i < kRepeats; ++i) {
        baseline = std::min(baseline, baselineSeconds());
        const Measurement run =
            measure({CORELANE_PROGRAMS "/corelane-cli", "summary", input.string()});
        ours = {std::min(ours.seconds, run.seconds), std::max(ours.peakBytes, run.peakBytes)};
    }
    return {ours, baseline};
}

void benchmarkExports(const std::vector<std::string>& files) {
    fmt::print("{:<28}{:>8}{:>10}{:>10}{:>8}{:>14}\n", "export", "MB", "xmlwf s", "summary s",
               "speed", "memory/size");
    for (const fs::path file : files) {
        const auto [ours, baseline] = compare(file, [&file] {
            return measure({"xmlwf", file.string()}).seconds;
        });
        const auto size = static_cast<double>(fs::file_size(file));
        fmt::print("{:<28}{:>8.0f}{:>10.2f}{:>10.2f}{:>7.1f}×{:>14.2f}\n", file.filename().string(),
                   size / kMegabyte, baseline, ours.seconds, baseline / ours.seconds,
                   ours.peakBytes / size);
    }
}

void writeLongSimulation(const fs::path& folder) {
    demo::Scenario scenario = demo::appNapScenario();
    scenario.duration = 150s;
    scenario.nap = {10s, 100s};
    demo::writeDemo(folder, scenario);
}

int run(const std::vector<std::string>& arguments) {
    const std::string command = arguments.size() > 1 ? arguments[0] : "";
    if (command == "exports") {
        benchmarkExports({arguments.begin() + 1, arguments.end()});
    } else if (command == "simulate") {
        writeLongSimulation(arguments[1]);
    } else {
        throw std::runtime_error("usage: corelane-bench exports FILE… | simulate FOLDER");
    }
    return EXIT_SUCCESS;
}

} // namespace
} // namespace corelane::bench

int main(int argc, char** argv) {
    try {
        return corelane::bench::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return EXIT_FAILURE;
    }
}
