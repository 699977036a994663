#include "core/demo/demo.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/demo/demo_stacks.h"
#include "core/model/recording_info.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>

namespace corelane::demo {
namespace {

namespace fs = std::filesystem;

constexpr Nanos kSampleInterval = 1ms;
constexpr std::string_view kKernelName = "kernel.release.t6020";

std::string comment() {
    return fmt::format("{}. No Mac recorded this.", kSimulatedMark);
}

Cell priorityCell(int priority) {
    return textCell("sched-priority", std::to_string(priority));
}

/// The simulation's result, in Instruments' words.
class Recording {
public:
    explicit Recording(const Scenario& scenario)
        : scenario_(scenario), stints_(simulate(scenario)) {
        constexpr std::uint64_t kFirstIdleTid = 0x66;
        constexpr std::uint64_t kFirstTid = 0x1a2b00;
        for (const ThreadSpec& spec : scenario.threads) {
            const auto owner = std::ranges::find(scenario.processes, spec.pid, &ProcessSpec::pid);
            threads_.push_back(threadCell(kFirstTid + threads_.size(), spec.name,
                                          processCell(spec.pid, owner->name)));
        }
        for (int core = 0; core < scenario.efficiencyCores + scenario.performanceCores; ++core) {
            cores_.push_back(coreCell(core, core < scenario.efficiencyCores ? "E" : "P"));
            idleThreads_.push_back(threadCell(kFirstIdleTid + idleThreads_.size(),
                                              fmt::format("idle #{}", core),
                                              processCell(0, kKernelName)));
        }
    }

    void writeContents(std::ostream& out) const {
        const auto target =
            std::ranges::find(scenario_.processes, scenario_.nappingPid, &ProcessSpec::pid);
        out << fmt::format(R"(<?xml version="1.0"?>
<!-- {} -->
<trace-toc>
  <run number="1">
    <info>
      <target>
        <device platform="macOS" model="Simulated Mac"/>
        <process type="attached" name="{}" pid="{}"/>
      </target>
      <summary>
        <duration>{:.6f}</duration>
        <template-name>System Trace</template-name>
      </summary>
    </info>
    <data>
      <table schema="thread-state"/>
      <table schema="cpu-state"/>
      <table schema="time-profile"/>
      <table schema="device-thermal-state-intervals"/>
    </data>
  </run>
</trace-toc>
)",
                           comment(), target->name, target->pid, ratio(scenario_.duration, 1s));
    }

    void writeThreadStates(std::ostream& out) const {
        ExportWriter table(out, comment());
        table.beginNode(
            "thread-state",
            "start:start-time thread state:thread-state duration process core "
            "cputime:duration-on-core waittime:duration-waiting priority:sched-priority "
            "note:narrative summary:narrative",
            1);
        for (const Stint& stint : stints_) {
            const Cell& thread = threads_[stint.thread];
            const Cell state = textCell("thread-state", std::string(nameOf(stint.state)));
            const Cell priority = priorityCell(stint.priority);
            table.addRow({timeCell("start-time", stint.range.start), thread, state,
                          durationCell("duration", stint.range.length()), processOf(thread),
                          stint.state == ThreadState::Running ? coreOf(stint) : Cell(), Cell(),
                          Cell(), priority, noteOf(stint),
                          narrativeCell({state, words(" at priority "), priority})});
        }
        table.finish();
    }

    void writeCpuStates(std::ostream& out) const {
        ExportWriter table(out, comment());
        table.beginNode("cpu-state",
                        "start:start-time cpu:core state:core-state duration process thread "
                        "priority:sched-priority",
                        2);
        const auto addRow = [&](std::size_t core, TimeRange range, const Cell& thread,
                                int priority) {
            if (!range.empty()) {
                table.addRow({timeCell("start-time", range.start), cores_[core],
                              textCell("core-state", "Running"),
                              durationCell("duration", range.length()), processOf(thread), thread,
                              priorityCell(priority)});
            }
        };
        std::vector<Nanos> idleSince(cores_.size());
        for (const Stint& stint : stints_) {
            const auto core = static_cast<std::size_t>(stint.core);
            if (stint.state == ThreadState::Running) {
                addRow(core, {idleSince[core], stint.range.start}, idleThreads_[core], 0);
                addRow(core, stint.range, threads_[stint.thread], stint.priority);
                idleSince[core] = stint.range.end;
            }
        }
        for (std::size_t core = 0; core < cores_.size(); ++core) {
            addRow(core, {idleSince[core], scenario_.duration}, idleThreads_[core], 0);
        }
        table.finish();
    }

    void writeSamples(std::ostream& out) const {
        std::vector<std::pair<Nanos, const Stint*>> samples;
        for (const Stint& stint : stints_) {
            Nanos time = std::chrono::ceil<std::chrono::milliseconds>(stint.range.start);
            for (; stint.state == ThreadState::Running && time < stint.range.end;
                 time += kSampleInterval) {
                samples.emplace_back(time, &stint);
            }
        }
        std::ranges::sort(samples);

        ExportWriter table(out, comment());
        table.beginNode("time-profile",
                        "time:sample-time thread process core thread-state weight stack:backtrace",
                        3);
        StackPicker stacks;
        for (const auto& [time, stint] : samples) {
            const Cell& thread = threads_[stint->thread];
            table.addRow({timeCell("sample-time", time), thread, processOf(thread), coreOf(*stint),
                          textCell("thread-state", "Running"),
                          durationCell("weight", kSampleInterval),
                          stacks.pick(scenario_.threads[stint->thread].job)});
        }
        table.finish();
    }

    void writeThermalState(std::ostream& out) const {
        ExportWriter table(out, comment());
        table.beginNode("device-thermal-state-intervals",
                        "start:start-time duration end:start-time thermal-state track-label:string "
                        "is-induced:boolean narrative",
                        4);
        const Cell state = textCell("thermal-state", "Nominal");
        table.addRow({timeCell("start-time", 0ns), durationCell("duration", scenario_.duration),
                      timeCell("start-time", scenario_.duration), state,
                      textCell("string", "Current"), textCell("boolean", "0", "No"),
                      narrativeCell({state, words(" thermal state")})});
        table.finish();
    }

private:
    static const Cell& processOf(const Cell& thread) { return thread.children.back(); }

    const Cell& coreOf(const Stint& stint) const {
        return cores_[static_cast<std::size_t>(stint.core)];
    }

    Cell noteOf(const Stint& stint) const {
        switch (stint.cause) {
        case CauseKind::Forced:
            return narrativeCell({words("forced off "), coreOf(stint), words(" by "),
                                  threads_[stint.other], words(" with a priority of "),
                                  priorityCell(stint.otherPriority)});
        case CauseKind::Balanced:
            return narrativeCell({words("balanced off "), coreOf(stint),
                                  words(" to optimize the system's CPU performance")});
        case CauseKind::WokenByTimer:
            return narrativeCell({words("made runnable by a timer expiration (handled by "),
                                  coreOf(stint), words("'s timer interrupt handler)")});
        default:
            return {};
        }
    }

    const Scenario& scenario_;
    std::vector<Stint> stints_;
    std::vector<Cell> threads_;
    std::vector<Cell> idleThreads_;
    std::vector<Cell> cores_;
};

struct DemoFile {
    std::string_view name;
    void (Recording::*write)(std::ostream&) const;
};

constexpr std::array kFiles{DemoFile{"toc.xml", &Recording::writeContents},
                            DemoFile{"thread-state.xml", &Recording::writeThreadStates},
                            DemoFile{"cpu-state.xml", &Recording::writeCpuStates},
                            DemoFile{"time-profile.xml", &Recording::writeSamples},
                            DemoFile{"thermal-state.xml", &Recording::writeThermalState}};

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

    const Recording recording(scenario);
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
