#include "core/demo/demo.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/demo/simulated_tables.h"
#include "core/model/recording_info.h"

#include <array>
#include <cerrno>
#include <fstream>

namespace corelane::demo {
namespace {

namespace fs = std::filesystem;

struct DemoFile {
    std::string_view name;
    void (SimulatedTables::*write)(std::ostream&) const;
};

constexpr std::array kFiles{DemoFile{"toc.xml", &SimulatedTables::writeContents},
                            DemoFile{"thread-state.xml", &SimulatedTables::writeThreadStates},
                            DemoFile{"cpu-state.xml", &SimulatedTables::writeCpuStates},
                            DemoFile{"time-profile.xml", &SimulatedTables::writeSamples},
                            DemoFile{"thermal-state.xml", &SimulatedTables::writeThermalStates},
                            DemoFile{"syscall.xml", &SimulatedTables::writeCalls},
                            DemoFile{"potential-hangs.xml", &SimulatedTables::writeHangs}};

/// These are the very names that people give their real exports.
void refuseToOverwriteRealFile(const fs::path& path) {
    std::array<char, 128> head{};
    std::ifstream existing(path, std::ios::binary);
    existing.read(head.data(), head.size());
    if (existing.gcount() > 0 && !contains({head.data(), head.size()}, kSimulatedMark)) {
        throw OutputError(path.string(), "exists, and is not from a demo. Choose another folder.");
    }
}

} // namespace

std::vector<fs::path> writeDemo(const fs::path& folder, const Scenario& scenario) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw OutputError(folder.string(), "cannot be made: " + error.message());
    }
    for (const DemoFile& file : kFiles) {
        refuseToOverwriteRealFile(folder / file.name);
    }

    const std::vector<Stint> stints = simulate(scenario);
    const SimulatedTables recording(scenario, stints);
    std::vector<fs::path> paths;
    for (const DemoFile& file : kFiles) {
        std::ofstream out(paths.emplace_back(folder / file.name), std::ios::binary);
        (recording.*file.write)(out);
        if (!out.flush()) {
            throw OutputError(paths.back().string(),
                              "cannot be written: " + std::generic_category().message(errno));
        }
    }
    return paths;
}

} // namespace corelane::demo
