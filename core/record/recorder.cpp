#include "core/record/recorder.h"

#include "core/base/id.h"
#include "core/base/text.h"
#include "core/record/child_process.h"
#include "core/record/host.h"
#include "core/record/troubles.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <set>
#include <system_error>

namespace corelane::record {
namespace {

using Ending = Outcome::Ending;
using SteadyClock = std::chrono::steady_clock;

std::filesystem::path folderOf(const std::filesystem::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

bool isShortOfRoom(const Plan& plan, const Limits& limits) {
    std::error_code error;
    const std::filesystem::space_info space = std::filesystem::space(folderOf(plan.raw), error);
    return !error && space.available < limits.reserve;
}

void requireReadiness(const Plan& plan, const Limits& limits) {
    const Request& request = plan.request;
    for (const std::filesystem::path& file : {plan.saved, plan.readable, plan.raw}) {
        if (!file.empty()) {
            requireFreshName(file);
        }
    }
    if (isShortOfRoom(plan, limits)) {
        throw OutputError(printable(plan.result().string()),
                          "its disk is nearly full. Make room, or choose another disk.");
    }
    if (request.pid && !isRunning(*request.pid)) {
        throw InputError(fmt::format("No process has the pid {}.", *request.pid));
    }
    if (!request.command.empty() && !findProgram(request.command.front())) {
        throw InputError(printable(request.command.front()),
                         "there is no such program, or it may not be run. Give the path of its "
                         "executable, such as ./app.");
    }
    if (!findProgram(plan.record.front())) {
        throw InputError(describeMissingTool(plan.recorder));
    }
    if (plan.lacksRoot) {
        throw InputError(describeNeedForRoot(plan));
    }
}

/// Each recording of xctrace leaves one, of up to several GB, and nothing deletes it.
std::set<std::filesystem::path> scratchFilesOfXctrace() {
    std::set<std::filesystem::path> files;
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (const std::string name = entry.path().filename();
            name.starts_with("instruments") && name.ends_with(".ktrace")) {
            files.insert(entry.path());
        }
    }
    return files;
}

/// Follows a recorder through its stages, and ends it when it should have ended.
class Supervisor {
public:
    Supervisor(const Plan& plan, const Supervision& supervision)
        : plan_(plan), supervision_(supervision), outcome_{.pid = plan.request.pid} {
        Arguments words = plan.record;
        if (!plan.launch.empty()) {
            outcome_.pid = program_.emplace(plan.launch).pid();
            std::ranges::replace(words, std::string(kLaunchedPid), std::to_string(*outcome_.pid));
        }
        recorder_.emplace(words);
    }

    Outcome watch() {
        while (!recorder_->status() && !hasHung()) {
            supervision_.progress.throwIfCancelled();
            listen(20ms);
            stopIfDue();
        }
        listen(0ns);
        if (outcome_.ending == Ending::ByItself && hasTargetExited()) {
            outcome_.ending = Ending::TargetExited;
        }
        if (outcome_.ending == Ending::TargetExited && !plan_.request.command.empty() &&
            plan_.recorder != Recorder::Xctrace) {
            outcome_.programStatus = (program_ ? program_ : recorder_)->status();
        }
        outcome_.length = supervision_.control.recorded;
        outcome_.output = recorder_->transcript();
        return outcome_;
    }

private:
    Stage stage() const { return supervision_.control.stage; }
    Nanos timeInStage() const { return SteadyClock::now() - stageStart_; }
    bool said(std::string_view fragment) const {
        return contains(recorder_->transcript(), fragment);
    }

    /// perf has no time limit of its own, and waits for the program that it starts.
    bool isPerfOfCommand() const {
        return plan_.recorder == Recorder::Perf && !plan_.request.command.empty();
    }

    void reach(Stage later) {
        if (later > stage()) {
            supervision_.control.stage = later;
            stageStart_ = SteadyClock::now();
        }
    }

    void listen(Nanos timeout) {
        const std::string text =
            recorder_->read(timeout) + (program_ ? program_->read(0ns) : std::string());
        if (supervision_.echo && !text.empty()) {
            supervision_.echo(text);
        }
        if (stage() == Stage::Recording) {
            supervision_.control.recorded = timeInStage();
        }
        reach(stageShown());
    }

    Stage stageShown() const {
        if (plan_.recorder == Recorder::Perf) {
            // It prints nothing, but writes its header once it is ready.
            std::error_code error;
            const std::uintmax_t size = std::filesystem::file_size(plan_.raw, error);
            return !error && size > 0 ? Stage::Recording : Stage::Starting;
        }
        if (plan_.recorder != Recorder::Xctrace) {
            return Stage::Recording;
        }
        if (said("Saving output file")) {
            return Stage::Saving;
        }
        if (said("Stopping recording") || said("Target app exited")) {
            return Stage::Stopping;
        }
        return said("Ctrl-C to stop the recording") ? Stage::Recording : Stage::Starting;
    }

    bool hasTargetExited() const {
        if (program_) {
            return program_->status().has_value();
        }
        if (isPerfOfCommand()) {
            return stage() != Stage::Starting;
        }
        return said("Target app exited") || (outcome_.pid && !isRunning(*outcome_.pid));
    }

    void stopIfDue() {
        const auto stop = [this](Ending ending, bool needsSignal) {
            outcome_.ending = ending;
            reach(Stage::Stopping);
            if (needsSignal) {
                interruptOnce();
            }
        };
        if (stage() >= Stage::Stopping) {
            if (isPerfOfCommand() && timeInStage() > supervision_.limits.toEnd &&
                !std::exchange(hasKilledProgram_, true)) {
                recorder_->killOffspring(); // Its file is not whole until the program has ended.
            }
        } else if (supervision_.control.isStopWanted) {
            stop(Ending::Stopped, true);
        } else if (isShortOfRoom(plan_, supervision_.limits)) {
            stop(Ending::DiskFull, true);
        } else if (stage() == Stage::Recording && timeInStage() >= plan_.duration()) {
            stop(Ending::OnTime, isPerfOfCommand());
        }
    }

    /// A second SIGINT might end it before it has saved.
    void interruptOnce() {
        if (!std::exchange(hasInterrupted_, true)) {
            recorder_->interrupt();
        }
    }

    bool hasHung() {
        const Limits& limits = supervision_.limits;
        if (stage() != Stage::Starting && stage() != Stage::Stopping) {
            return false;
        }
        const Nanos overdue =
            timeInStage() - (stage() == Stage::Starting ? limits.toStart : limits.toStop);
        if (overdue > 0ns) {
            interruptOnce();
            outcome_.hungAt = outcome_.hungAt.value_or(stage());
        }
        return overdue > limits.toEnd;
    }

    const Plan& plan_;
    const Supervision& supervision_;
    Outcome outcome_;
    std::optional<ChildProcess> program_;
    std::optional<ChildProcess> recorder_;
    SteadyClock::time_point stageStart_ = SteadyClock::now();
    bool hasInterrupted_ = false;
    bool hasKilledProgram_ = false;
};

} // namespace

std::string Control::describe(const Plan& plan) const {
    constexpr std::array kStages{"Starting…", "Recording…", "Stopping…", "Saving…", "Reading…"};
    const Stage now = stage;
    return kStages[indexOf(now)] +
           (now == Stage::Recording
                ? fmt::format(" {} s of {} s", recorded.load() / 1s, plan.duration().count())
                : "");
}

void requireFreshName(const std::filesystem::path& file) {
    std::error_code error;
    if (std::filesystem::exists(std::filesystem::symlink_status(file, error))) {
        throw OutputError(printable(file.string()),
                          "it exists, and a recording replaces nothing. Choose another name.");
    }
    if (access((folderOf(file) / ".").c_str(), W_OK | X_OK) != 0) {
        const std::string cause = std::generic_category().message(errno);
        throw OutputError(printable(file.string()), "it cannot be written: " + cause + ".");
    }
}

Outcome runRecorder(const Plan& plan, const Supervision& supervision) {
    requireReadiness(plan, supervision.limits);
    const auto scratchFiles = [&plan] {
        return plan.recorder == Recorder::Xctrace ? scratchFilesOfXctrace()
                                                  : std::set<std::filesystem::path>();
    };
    const std::set<std::filesystem::path> before = scratchFiles();
    Outcome outcome = Supervisor(plan, supervision).watch();
    std::ranges::set_difference(scratchFiles(), before, std::back_inserter(outcome.leftovers));
    return outcome;
}

} // namespace corelane::record
