// Times corelane-cli against a baseline on the same files, in the same run. See
// docs/performance.md.

#include "core/base/text.h"
#include "core/demo/demo.h"
#include "core/import/bundle/run_reader.h"
#include "core/import/bundle/uniquers.h"
#include "core/load/load.h"
#include "tests/bench/flame.h"
#include "tests/bench/raw_events.h"
#include "tests/bench/symbols.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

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
std::pair<Measurement, double> compare(const fs::path& input, Baseline baselineSeconds,
                                       const std::vector<std::string>& flags = {}) {
    std::vector<std::string> command{CORELANE_PROGRAMS "/corelane-cli", "summary", input.string()};
    command.insert(command.end(), flags.begin(), flags.end());
    Measurement ours{std::numeric_limits<double>::max(), 0};
    double baseline = std::numeric_limits<double>::max();
    for (int i = 0; i < kRepeats; ++i) {
        baseline = std::min(baseline, baselineSeconds());
        const Measurement run = measure(command);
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

/// The files are of rising size.
void benchmarkCaptures(const std::vector<std::string>& files) {
    fmt::print("{:<20}{:>8}{:>13}{:>11}{:>8}{:>9}{:>14}{:>16}\n", "capture", "MB", "sha256sum s",
               "summary s", "speed", "peak MB", "time/first's", "memory/first's");
    std::optional<Measurement> first;
    for (const fs::path file : files) {
        const auto [ours, baseline] = compare(file, [&file] {
            return measure({"sha256sum", file.string()}).seconds;
        });
        first = first.value_or(ours);
        fmt::print("{:<20}{:>8.0f}{:>13.2f}{:>11.2f}{:>7.1f}×{:>9.0f}{:>14.1f}{:>16.1f}\n",
                   file.filename().string(), static_cast<double>(fs::file_size(file)) / kMegabyte,
                   baseline, ours.seconds, baseline / ours.seconds, ours.peakBytes / kMegabyte,
                   ours.seconds / first->seconds, ours.peakBytes / first->peakBytes);
    }
}

/// The members that are inflated to open the bundle's last run, as they are stored.
std::vector<std::string> usedMembers(const fs::path& archive) {
    Progress progress;
    const std::shared_ptr<const Trace> trace = loadTrace({archive}, {}, progress);
    const std::unique_ptr<FileTree> tree = openArchive(archive, progress);
    const std::string root = *bundle::findBundleRoots(*tree).begin();
    bundle::Members members(*tree, root);

    std::vector<std::string> names = bundle::Uniquers::membersIn(bundle::folderOfRun(trace->run));
    for (const bundle::Store& store : bundle::describeStores(members, trace->run)) {
        const auto table = std::ranges::find(trace->tables, store.schema.name, &TableInfo::name);
        if (table != trace->tables.end() && table->used && store.rowCount > 0U &&
            members.has(store.rowsMember())) {
            names.push_back(store.rowsMember());
        }
    }
    members.prepare(names);
    std::vector<std::string> stored;
    stored.reserve(names.size());
    for (const std::string& name : names) {
        stored.push_back(
            readAll(*tree->open(root + name), std::numeric_limits<std::uint32_t>::max()));
    }
    return stored;
}

/// Plain zlib, from memory into one small buffer, on one core.
double secondsToInflate(std::vector<std::string>& members) {
    std::vector<Bytef> buffer(std::size_t{256} * 1024);
    const auto start = std::chrono::steady_clock::now();
    for (std::string& member : members) {
        z_stream stream{};
        stream.next_in = reinterpret_cast<Bytef*>(member.data());
        stream.avail_in = static_cast<uInt>(member.size());
        int status = inflateInit(&stream);
        while (status == Z_OK) {
            stream.next_out = buffer.data();
            stream.avail_out = static_cast<uInt>(buffer.size());
            status = inflate(&stream, Z_NO_FLUSH);
        }
        inflateEnd(&stream);
        if (status != Z_STREAM_END) {
            throw std::runtime_error("a member of the bundle is not a zlib stream");
        }
    }
    return Seconds(std::chrono::steady_clock::now() - start).count();
}

void benchmarkBundle(const fs::path& archive) {
    std::vector<std::string> members = usedMembers(archive);
    const auto [ours, baseline] =
        compare(archive, [&members] { return secondsToInflate(members); });
    fmt::print("{:<36}{:>10}{:>10}{:>12}\n", "bundle", "zlib s", "summary s", "time/zlib");
    fmt::print("{:<36}{:>10.2f}{:>10.2f}{:>12.2f}\n", archive.filename().string(), baseline,
               ours.seconds, ours.seconds / baseline);
}

void benchmarkSymbols(const fs::path& folder) {
    const SymbolInputs inputs = makeSymbolInputs(folder);
    const std::size_t frames = checkAgreement(inputs);
    const auto [ours, baseline] =
        compare(inputs.recording,
                [&inputs] {
                    return measure({"sh", "-c", R"(exec "$0" <"$1")",
                                    llvmProgram("llvm-symbolizer"), inputs.batch})
                        .seconds;
                },
                {"--symbols", inputs.symbols});
    fmt::print("{:<36}{:>10}{:>19}{:>11}{:>8}\n", "symbols", "frames", "llvm-symbolizer s",
               "summary s", "speed");
    fmt::print("{:<36}{:>10}{:>19.2f}{:>11.2f}{:>7.1f}×\n", "100,000 addresses in 800 dSYMs",
               frames, baseline, ours.seconds, baseline / ours.seconds);
}

void writeLongSimulation(const fs::path& folder) {
    demo::Scenario scenario = demo::appNapScenario();
    scenario.duration = 150s;
    scenario.episodes.front().range = {10s, 100s};
    demo::writeDemo(folder, scenario);
}

int run(const std::vector<std::string>& arguments) {
    const std::string command = arguments.size() > 1 ? arguments[0] : "";
    if (command == "exports") {
        benchmarkExports({arguments.begin() + 1, arguments.end()});
    } else if (command == "bundle") {
        benchmarkBundle(arguments[1]);
    } else if (command == "captures") {
        benchmarkCaptures({arguments.begin() + 1, arguments.end()});
    } else if (command == "events") {
        writeRawEvents("/dev/stdout", parseUnsigned(arguments[1]).value());
    } else if (command == "symbols") {
        benchmarkSymbols(arguments[1]);
    } else if (command == "simulate") {
        writeLongSimulation(arguments[1]);
    } else if (arguments == std::vector<std::string>{"flame"}) {
        benchmarkFlame();
    } else {
        throw std::runtime_error("usage: corelane-bench exports FILE… | bundle ZIP | captures "
                                 "FILE… | events COUNT | symbols FOLDER | flame | simulate FOLDER");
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
