#include "tests/bench/loading.h"

#include "core/import/bundle/run_reader.h"
#include "core/import/bundle/uniquers.h"
#include "core/import/instruments/table_registry.h"
#include "core/load/load.h"
#include "tests/bench/measure.h"
#include "tests/bench/symbols.h"

#include <fmt/format.h>
#include <zlib.h>

#include <chrono>

namespace corelane::bench {
namespace {

namespace fs = std::filesystem;

/// Saves the input beside itself.
fs::path save(const fs::path& input) {
    fs::path saved = fs::path(input).replace_extension("corelane");
    measure(commandLine("save", input, {"-o", saved.string()}));
    return saved;
}

/// The members that are inflated to open the bundle's last run, as they are stored.
std::vector<std::string> usedMembers(const fs::path& archive) {
    Progress progress;
    const std::shared_ptr<const Trace> trace =
        loadTrace({archive}, {.tables = TableDemand::none()}, progress);
    const std::unique_ptr<FileTree> tree = openArchive(archive, progress);
    const std::string root = *bundle::findBundleRoots(*tree).begin();
    bundle::Members members(*tree, root);

    std::vector<std::string> names = bundle::Uniquers::membersIn(bundle::folderOfRun(trace->run));
    for (const bundle::Store& store : bundle::describeStores(members, trace->run)) {
        const auto table = std::ranges::find(trace->tables, store.schema.name, &TableInfo::name);
        const std::string& name = store.schema.name;
        const bool isRead = trace->findTable(name) != nullptr ||
                            (instruments::findKnownTable(name) != nullptr &&
                             name != "time-sample" && name != "context-switch");
        if (table != trace->tables.end() && isRead && store.rowCount > 0U &&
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
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

void benchmarkExports(Paths exports) {
    fmt::print("Exports. Against xmlwf: must 8×, goal 12×. Memory ÷ size: must 0.30, goal 0.20.\n"
               "The saved file against the export: must 4×, goal 8×.\n");
    fmt::print("{:<24}{:>7}{:>9}{:>11}{:>8}{:>8}{:>13}{:>9}{:>8}\n", "", "MB", "xmlwf s",
               "summary s", "speed", "cold", "memory/size", "saved s", "speed");
    for (const fs::path& file : exports) {
        const auto results = measureInTurns({running({"xmlwf", file.string()}),
                                             running(commandLine("summary", file)),
                                             running(commandLine("summary", save(file)))});
        const double baseline = results[0].seconds;
        const auto [seconds, peak, cold] = results[1];
        const double reopening = results[2].seconds;
        fmt::print("{:<24}{:>7.0f}{:>9.2f}{:>11.3f}{:>7.1f}×{:>7.1f}×{:>13.2f}{:>9.3f}{:>7.1f}×\n",
                   file.filename().string(), sizeOf(file) / kMegabyte, baseline, seconds,
                   baseline / seconds, baseline / cold, peak / sizeOf(file), reopening,
                   seconds / reopening);
    }
}

void benchmarkCaptures(Paths captures) {
    fmt::print("Raw events. Against sha256sum: must 2×, goal 4×.\n");
    fmt::print("{:<24}{:>7}{:>13}{:>11}{:>8}{:>8}{:>9}\n", "", "MB", "sha256sum s", "summary s",
               "speed", "cold", "peak MB");
    for (const fs::path& file : captures) {
        const auto results = measureInTurns(
            {running({"sha256sum", file.string()}), running(commandLine("summary", file))});
        const double baseline = results[0].seconds;
        const auto [seconds, peak, cold] = results[1];
        fmt::print("{:<24}{:>7.0f}{:>13.2f}{:>11.2f}{:>7.1f}×{:>7.1f}×{:>9.0f}\n",
                   file.filename().string(), sizeOf(file) / kMegabyte, baseline, seconds,
                   baseline / seconds, baseline / cold, peak / kMegabyte);
    }
}

void benchmarkScaling(Paths pairs) {
    fmt::print("Ten times the input. Time and memory: must 12×, goal 10×.\n");
    fmt::print("{:<24}{:>7}{:>9}{:>9}{:>8}{:>8}{:>10}{:>10}{:>8}\n", "", "size", "small s",
               "large s", "time", "cold", "small MB", "large MB", "memory");
    for (; pairs.size() >= 2; pairs = pairs.subspan(2)) {
        const auto results = measureInTurns(
            {running(commandLine("summary", pairs[0])), running(commandLine("summary", pairs[1]))});
        const Measurement small = results[0];
        const Measurement large = results[1];
        fmt::print("{:<24}{:>6.1f}×{:>9.2f}{:>9.2f}{:>7.1f}×{:>7.1f}×{:>10.0f}{:>10.0f}{:>7.1f}×\n",
                   pairs[1].filename().string(), sizeOf(pairs[1]) / sizeOf(pairs[0]), small.seconds,
                   large.seconds, large.seconds / small.seconds,
                   large.coldSeconds / small.coldSeconds, small.peakBytes / kMegabyte,
                   large.peakBytes / kMegabyte, large.peakBytes / small.peakBytes);
    }
}

void benchmarkSavedSizes(Paths exports) {
    fmt::print("The saved file's size. Against zstd -3: must 0.5, goal 0.25.\n");
    fmt::print("{:<28}{:>12}{:>12}{:>12}{:>8}\n", "bytes", "export", "zstd -3", "saved", "ratio");
    for (const fs::path& file : exports) {
        const std::string packed = file.string() + ".zst";
        measure({"zstd", "-3", "--force", file.string(), "-o", packed});
        const double saved = sizeOf(save(file));
        fmt::print("{:<28}{:>12.0f}{:>12.0f}{:>12.0f}{:>8.2f}\n", file.filename().string(),
                   sizeOf(file), sizeOf(packed), saved, saved / sizeOf(packed));
    }
}

void benchmarkBundle(const fs::path& archive) {
    std::vector<std::string> members = usedMembers(archive);
    const auto inflate = [&members] {
        return Measurement{secondsToInflate(members)};
    };
    const auto results = measureInTurns({inflate, running(commandLine("summary", archive))});
    fmt::print("{:<36}{:>10}{:>10}{:>12}\n", "A bundle", "zlib s", "summary s", "time/zlib");
    fmt::print("{:<36}{:>10.2f}{:>10.2f}{:>12.2f}\n", archive.filename().string(),
               results[0].seconds, results[1].seconds, results[1].seconds / results[0].seconds);
}

void benchmarkSymbols(const fs::path& folder) {
    const SymbolInputs inputs = makeSymbolInputs(folder);
    const std::size_t frames = checkAgreement(inputs);
    const auto results = measureInTurns(
        {running({"sh", "-c", R"(exec "$0" <"$1")", llvmProgram("llvm-symbolizer"), inputs.batch}),
         running(commandLine("summary", inputs.recording, {"--symbols", inputs.symbols}))});
    fmt::print("{:<36}{:>10}{:>19}{:>11}{:>8}\n", "Symbols", "frames", "llvm-symbolizer s",
               "summary s", "speed");
    fmt::print("{:<36}{:>10}{:>19.2f}{:>11.2f}{:>7.1f}×\n", "100,000 addresses in 800 dSYMs",
               frames, results[0].seconds, results[1].seconds,
               results[0].seconds / results[1].seconds);
}

} // namespace corelane::bench
