#include "tests/bench/symbols.h"

#include "core/base/text.h"
#include "core/demo/export_writer.h"
#include "core/load/load.h"
#include "core/symbols/mach_o.h"
#include "tests/bench/measure.h"

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>

namespace corelane::bench {
namespace {

namespace fs = std::filesystem;
using namespace demo;

constexpr int kImages = 800;
constexpr int kAddressesPerImage = 125;
constexpr int kUnits = 4;
constexpr int kFunctionsPerUnit = 100;
constexpr std::uint64_t kInstructionSize = 4;
constexpr std::uint64_t kFirstLoadAddress = 0x1'0400'0000;
constexpr std::uint64_t kImageSpacing = 0x10'0000;

void shell(const std::string& command) {
    measure({"sh", "-c", command});
}

std::string contentsOf(const fs::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

/// Functions that are made of templates, inlined up to three deep.
void writeUnit(const fs::path& file, int unit) {
    std::ofstream out(file);
    out << "extern volatile int sink;\n"
           "#define INLINE template <int N> inline __attribute__((always_inline)) void\n"
           "INLINE store(int x) { sink = x * N; }\n"
           "INLINE step(int x) { store<N>(x); sink = sink + N; }\n"
           "INLINE fill(int n) { for (int i = 0; i < n; ++i) step<N>(i); store<N + 1>(n); }\n";
    out << (unit == 0 ? "volatile int sink;\n" : "");
    for (int i = 0; i < kFunctionsPerUnit; ++i) {
        out << fmt::format("namespace unit{0} {{ void work{1}(int n) {{\n"
                           "  fill<{1}>(n);\n  sink = n;\n  step<{1} + 7>(n);\n}} }}\n",
                           unit, i);
    }
}

/// Returns the Mach-O file in the dSYM of one arm64 library.
std::string buildLibrary(const fs::path& folder) {
    fs::create_directories(folder);
    for (int unit = 0; unit < kUnits; ++unit) {
        writeUnit(folder / fmt::format("unit{}.cpp", unit), unit);
    }
    shell(fmt::format("cd '{}' && '{}' --target=arm64-apple-macos12 -gdwarf-4 -O1 -nostdinc "
                      "-nostdinc++ -c unit*.cpp && '{}' -arch arm64 -dylib -platform_version macos "
                      "12.0 12.0 -o library unit*.o && '{}' library",
                      folder.string(), llvmProgram("clang"), llvmProgram("ld64.lld"),
                      llvmProgram("dsymutil")));
    return contentsOf(folder / "library.dSYM/Contents/Resources/DWARF/library");
}

std::string_view bytesOf(const symbols::Uuid& uuid) {
    return {reinterpret_cast<const char*>(uuid.bytes.data()), uuid.bytes.size()};
}

void addSample(ExportWriter& writer, Nanos time, std::uint64_t address, const ExportCell& binary) {
    const ExportCell process = processCell(500, "App");
    writer.addRow({timeCell("sample-time", time), threadCell(1, "Main Thread", process), process,
                   coreCell(0, "P"), textCell("thread-state", "Running"),
                   durationCell("weight", 1ms),
                   parentCell("backtrace", {frameCell(formatHex(address), address, binary)})});
}

/// Each image is a copy of the one library under a UUID of its own.
void writeInputs(const SymbolInputs& inputs, std::string dwarf) {
    const symbols::ImageLayout layout = symbols::readMachOHeader(Bytes(dwarf)).layout;
    const std::size_t uuidAt = dwarf.find(bytesOf(layout.uuid));
    const symbols::AddressRange code = layout.codeSegment().code.front();
    std::vector<std::uint64_t> instructions;
    for (std::uint64_t at = code.start; code.contains(at); at += kInstructionSize) {
        instructions.push_back(at);
    }

    std::ofstream recording(inputs.recording);
    std::ofstream batch(inputs.batch);
    ExportWriter writer(recording, "Made up for a benchmark.");
    writer.beginNode("time-profile",
                     "time:sample-time thread process core thread-state weight stack:backtrace");
    std::mt19937 random(1);
    Nanos time{};
    for (int image = 0; image < kImages; ++image) {
        symbols::Uuid uuid = layout.uuid;
        std::memcpy(uuid.bytes.data(), &image, sizeof image);
        const std::string name = fmt::format("library{}", image);
        const fs::path file = inputs.symbols / (name + ".dSYM/Contents/Resources/DWARF") / name;
        fs::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary)
            << dwarf.replace(uuidAt, uuid.bytes.size(), bytesOf(uuid));

        const std::uint64_t loadAddress = kFirstLoadAddress + image * kImageSpacing;
        const ExportCell binary{
            .tag = "binary",
            .attributes =
                fmt::format(R"( name="{0}" UUID="{1}" load-addr="{2:#x}" path="/made/up/{0}")",
                            name, uuid.text(), loadAddress)};
        std::vector<std::uint64_t> chosen;
        std::sample(instructions.begin(), instructions.end(), std::back_inserter(chosen),
                    kAddressesPerImage, random);
        for (const std::uint64_t address : chosen) {
            batch << fmt::format("\"{}\" {:#x}\n", file.string(), address);
            addSample(writer, time += 1ms, loadAddress + address - layout.headerAddress(), binary);
        }
    }
    writer.finish();
}

} // namespace

std::string llvmProgram(const std::string& name) {
    std::istringstream folders(CORELANE_LLVM_PROGRAMS);
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (const fs::path program = fs::path(folder) / name; fs::exists(program)) {
            return program;
        }
    }
    return name;
}

SymbolInputs makeSymbolInputs(const fs::path& folder) {
    const fs::path root = fs::absolute(folder);
    SymbolInputs inputs{root / "dsyms", root / "time-profile.xml", root / "addresses.txt"};
    if (!fs::exists(root / "finished")) {
        writeInputs(inputs, buildLibrary(root / "source"));
        const std::ofstream mark(root / "finished");
    }
    return inputs;
}

std::size_t checkAgreement(const SymbolInputs& inputs) {
    const std::string answers = inputs.batch.string() + ".answers";
    shell(fmt::format("'{}' --no-demangle <'{}' >'{}'", llvmProgram("llvm-symbolizer"),
                      inputs.batch.string(), answers));
    Progress progress;
    const auto trace = loadTrace({inputs.recording}, {.symbols = {{inputs.symbols}}}, progress);
    if (trace->samples.size() != std::size_t{kImages} * kAddressesPerImage) {
        throw std::runtime_error("the recording lacks samples");
    }

    // An answer is a name and a place for each frame, and then an empty line.
    std::ifstream lines(answers);
    const Catalog& catalog = trace->catalog;
    std::size_t frames = 0;
    for (const Sample& sample : trace->samples) {
        std::vector<std::string> theirs;
        for (std::string name, place; std::getline(lines, name) && !name.empty();) {
            std::getline(lines, place);
            theirs.push_back(name + " " + place.substr(0, place.rfind(':')));
        }
        std::vector<std::string> ours;
        for (const FrameId id : catalog.stacks.framesOf(sample.stack)) {
            const Frame& frame = catalog.stacks[id];
            ours.push_back(fmt::format("{} {}:{}", catalog.strings[frame.symbol],
                                       catalog.strings[frame.file], frame.line));
        }
        if (ours != theirs) {
            throw std::runtime_error("Corelane says " + join(ours, ", ") +
                                     ", and llvm-symbolizer " + join(theirs, ", "));
        }
        frames += ours.size();
    }
    return frames;
}

} // namespace corelane::bench
