#include "core/demo/simulated_tables.h"

#include "core/demo/demo_stacks.h"
#include "core/demo/simulated_tids.h"
#include "core/model/recording_info.h"

#include <fmt/format.h>

#include <map>

namespace corelane::demo {
namespace {

constexpr Nanos kThermalLag = 60ms;
constexpr Nanos kSampleInterval = 1ms;
constexpr std::string_view kKernelName = "kernel.release.t6020";

std::string comment() {
    return fmt::format("{}. No Mac recorded this.", kSimulatedMark);
}

ExportCell priorityCell(int priority) {
    return textCell("sched-priority", std::to_string(priority));
}

const ExportCell& processOf(const ExportCell& thread) {
    return thread.children.back();
}

} // namespace

SimulatedTables::SimulatedTables(const Scenario& scenario, const std::vector<Stint>& stints)
    : scenario_(scenario), stints_(stints) {
    for (const ThreadSpec& spec : scenario.threads) {
        const auto owner = std::ranges::find(scenario.processes, spec.pid, &ProcessSpec::pid);
        threads_.push_back(
            threadCell(kFirstTid + threads_.size(), spec.name, processCell(spec.pid, owner->name)));
    }
    for (const char kind : scenario.cores) {
        const auto core = static_cast<int>(cores_.size());
        cores_.push_back(coreCell(core, kind == '-' ? "SMT" : std::string(1, kind)));
        idleThreads_.push_back(threadCell(kFirstIdleTid + idleThreads_.size(),
                                          fmt::format("idle #{}", core),
                                          processCell(0, kKernelName)));
    }
}

void SimulatedTables::writeContents(std::ostream& out) const {
    const ProcessSpec& target = scenario_.processes.front();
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
      <table schema="syscall"/>
      <table schema="potential-hangs"/>
    </data>
  </run>
</trace-toc>
)",
                       comment(), target.name, target.pid, ratio(scenario_.duration, 1s));
}

void SimulatedTables::writeThreadStates(std::ostream& out) const {
    ExportWriter table(out, comment());
    table.beginNode("thread-state",
                    "start:start-time thread state:thread-state duration process core "
                    "cputime:duration-on-core waittime:duration-waiting priority:sched-priority "
                    "note:narrative summary:narrative",
                    1);
    // Few of the narratives differ, and building one costs more than writing it.
    std::map<std::tuple<CauseKind, std::size_t, std::size_t, int>, ExportCell> notes;
    std::map<std::pair<ThreadState, int>, ExportCell> summaries;
    const ExportCell absent;
    for (const Stint& stint : stints_) {
        const ExportCell& thread = threads_[stint.thread];
        ExportCell& note = notes[{stint.cause, stint.core, stint.other, stint.otherPriority}];
        if (note.tag.empty()) {
            note = noteOf(stint);
        }
        ExportCell& summary = summaries[{stint.state, stint.priority}];
        if (summary.tag.empty()) {
            summary = narrativeCell({textCell("thread-state", std::string(nameOf(stint.state))),
                                     words(" at priority "), priorityCell(stint.priority)});
        }
        table.addRowOf(timeCell("start-time", stint.range.start), thread, summary.children.front(),
                       durationCell("duration", stint.range.length()), processOf(thread),
                       stint.state == ThreadState::Running ? cores_[stint.core] : absent, absent,
                       absent, summary.children.back(), note, summary);
    }
    table.finish();
}

void SimulatedTables::writeCpuStates(std::ostream& out) const {
    ExportWriter table(out, comment());
    table.beginNode("cpu-state",
                    "start:start-time cpu:core state:core-state duration process thread "
                    "priority:sched-priority",
                    2);
    const auto addRow = [&](std::size_t core, TimeRange range, const ExportCell& thread,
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
        const std::size_t core = stint.core;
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

void SimulatedTables::writeSamples(std::ostream& out) const {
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
                    "time:sample-time thread process core thread-state weight stack:backtrace", 3);
    StackPicker stacks;
    for (const auto& [time, stint] : samples) {
        const ExportCell& thread = threads_[stint->thread];
        const std::optional<HeldLock>& lock = scenario_.heldLock;
        const bool holdsLock = lock && lock->holder == stint->thread && lock->range.contains(time);
        table.addRow(
            {timeCell("sample-time", time), thread, processOf(thread), cores_[stint->core],
             textCell("thread-state", "Running"), durationCell("weight", kSampleInterval),
             stacks.pick(holdsLock ? Job::HoldLock : scenario_.threads[stint->thread].job)});
    }
    table.finish();
}

void SimulatedTables::writeThermalStates(std::ostream& out) const {
    ExportWriter table(out, comment());
    table.beginNode("device-thermal-state-intervals",
                    "start:start-time duration end:start-time thermal-state track-label:string "
                    "is-induced:boolean narrative",
                    4);
    const auto addRow = [&table](TimeRange range, const char* name) {
        const ExportCell state = textCell("thermal-state", name);
        if (!range.empty()) {
            table.addRow(
                {timeCell("start-time", range.start), durationCell("duration", range.length()),
                 timeCell("start-time", range.end), state, textCell("string", "Current"),
                 textCell("boolean", "0", "No"), narrativeCell({state, words(" thermal state")})});
        }
    };
    Nanos coolSince = 0ns;
    for (const Episode& episode : scenario_.episodes) {
        if (episode.restraint == Restraint::Heat) {
            // The state follows the limits, and outlasts them.
            const TimeRange hot =
                TimeRange{episode.range.start + kThermalLag, episode.range.end + kThermalLag}
                    .clippedTo({0ns, scenario_.duration});
            addRow({std::exchange(coolSince, hot.end), hot.start}, "Nominal");
            addRow(hot, "Serious");
        }
    }
    addRow({coolSince, scenario_.duration}, "Nominal");
    table.finish();
}

void SimulatedTables::writeCalls(std::ostream& out) const {
    ExportWriter table(out, comment());
    table.beginNode("syscall", "start:start-time thread call:syscall duration process backtrace",
                    5);
    StackPicker stacks;
    for (const Stint& stint : stints_) {
        if (stint.call != Stint::Call::None) {
            const ExportCell& thread = threads_[stint.thread];
            const bool isLock = stint.call == Stint::Call::MutexWait;
            table.addRow(
                {timeCell("start-time", stint.range.start), thread,
                 textCell("syscall", isLock ? "BSC_psynch_mutexwait" : "BSC_workq_kernreturn"),
                 durationCell("duration", stint.range.length()), processOf(thread),
                 isHang(stint) ? stacks.pick(Job::AwaitLock) : ExportCell()});
        }
    }
    table.finish();
}

bool SimulatedTables::isHang(const Stint& stint) const {
    return scenario_.heldLock && stint.thread == scenario_.heldLock->waiter &&
           stint.call == Stint::Call::MutexWait;
}

void SimulatedTables::writeHangs(std::ostream& out) const {
    ExportWriter table(out, comment());
    table.beginNode("potential-hangs", "start:start-time duration hang-type thread process", 6);
    for (const Stint& stint : stints_) {
        if (isHang(stint)) {
            const ExportCell& thread = threads_[stint.thread];
            table.addRow({timeCell("start-time", stint.range.start),
                          durationCell("duration", stint.range.length()),
                          textCell("hang-type", "Microhang"), thread, processOf(thread)});
        }
    }
    table.finish();
}

ExportCell SimulatedTables::noteOf(const Stint& stint) const {
    switch (stint.cause) {
    case CauseKind::Forced:
        return narrativeCell({words("forced off "), cores_[stint.core], words(" by "),
                              threads_[stint.other], words(" with a priority of "),
                              priorityCell(stint.otherPriority)});
    case CauseKind::Balanced:
        return narrativeCell({words("balanced off "), cores_[stint.core],
                              words(" to optimize the system's CPU performance")});
    case CauseKind::WokenByThread:
        return narrativeCell({words("made runnable by "), threads_[stint.other],
                              words(" running on "), cores_[stint.core]});
    case CauseKind::WokenByTimer:
        return narrativeCell({words("made runnable by a timer expiration (handled by "),
                              cores_[stint.core], words("'s timer interrupt handler)")});
    default:
        return {};
    }
}

} // namespace corelane::demo
