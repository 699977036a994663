#include "core/record/plan.h"

#include "core/base/error.h"
#include "core/base/id.h"
#include "core/base/paths.h"
#include "core/base/text.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>

namespace corelane::record {
namespace {

bool isOfWholeMachine(const Request& request) {
    return !request.pid && request.command.empty();
}

Recorder recorderFor(const Request& request, const Host& host) {
    if (host.system == System::Linux) {
        return Recorder::Perf;
    }
    if (request.question == Question::Nap) {
        return Recorder::Ktrace;
    }
    if (host.hasXcode) {
        return Recorder::Xctrace;
    }
    return isOfWholeMachine(request) || (host.isRoot && request.question != Question::Time)
               ? Recorder::Spindump
               : Recorder::Sample;
}

void refuseTheImpossible(const Request& request, const Host& host, Recorder recorder) {
    const auto refuseIf = [](bool isImpossible, const std::string& why) {
        if (isImpossible) {
            throw InputError(why);
        }
    };
    refuseIf(request.pid && !request.command.empty(), "Give a process or a command, not both.");
    refuseIf(request.duration <= 0ns || request.duration > kLongestDuration,
             "A recording can last from a second to an hour.");
    refuseIf(request.output.empty() || descriptorNamedBy(request.output),
             "A recording needs a file of its own to go to.");
    refuseIf(request.question == Question::Launch && request.command.empty(),
             "To record a launch, give the command that starts the program.");
    refuseIf(request.question == Question::Nap && host.system != System::Mac,
             "App Nap exists only on macOS.");
    refuseIf((recorder == Recorder::Perf) != (host.system == System::Linux),
             nameOf(recorder) + " is not a recorder of this system.");
    refuseIf(recorder == Recorder::Xctrace && !host.hasXcode,
             "xctrace comes with Xcode, and not with its command line tools. Install Xcode, or "
             "choose it with xcode-select.");
    refuseIf(recorder == Recorder::Sample && isOfWholeMachine(request),
             "sample records one process. Choose one, or use spindump.");
}

void addWords(Arguments& words, const Arguments& more) {
    words.insert(words.end(), more.begin(), more.end());
}

void nameFiles(Plan& plan) {
    // In the order of Recorder.
    constexpr std::array kExtensions{".trace", ".txt", ".txt", ".ktrace", ".txt"};
    const std::string extension = kExtensions[indexOf(plan.recorder)];
    std::string output = (plan.request.output / "").parent_path().string();
    // It must not pass for a flag, or for the pid.
    output.insert(0, output.starts_with('-') || output == kLaunchedPid ? "./" : "");
    const bool isSaved = hasExtension(output, ".corelane");
    const bool isPerfData = plan.recorder == Recorder::Perf && hasExtension(output, ".data");
    // xctrace takes any other name for that of a folder.
    const bool lacksExtension =
        plan.recorder == Recorder::Xctrace && !hasExtension(output, extension);
    plan.saved = isSaved ? output : "";
    plan.readable = isSaved || isPerfData || lacksExtension ? output + extension : output;
    plan.raw = plan.readable;
    if (plan.recorder == Recorder::Perf) {
        plan.raw = isPerfData ? output : output + ".data";
    }
}

void planXctrace(Plan& plan) {
    const Request& request = plan.request;
    const std::string length = fmt::format("{}s", plan.duration().count());
    Arguments& words = plan.record = {"xcrun", "xctrace", "record", "--template"};
    if (request.question == Question::Time) {
        words.emplace_back("Time Profiler");
        plan.reason = "Time Profiler samples the stacks of the threads that run.";
    } else if (request.question == Question::Launch) {
        words.emplace_back("App Launch");
        plan.reason = "App Launch has the phases up to the first frame.";
    } else if (request.question == Question::Stutter) {
        words.emplace_back("Animation Hitches");
        plan.reason = "Animation Hitches has the frames that came late.";
    } else {
        // Without a window it keeps only its last 5 s.
        addWords(words, {"System Trace", "--instrument", "Activity Monitor", "--window", length});
        plan.reason = "System Trace has every switch and wait, and Activity Monitor adds App Nap.";
    }
    addWords(words, {"--time-limit", length, "--no-prompt", "--output", plan.raw});
    if (request.pid) {
        addWords(words, {"--attach", std::to_string(*request.pid)});
    } else if (request.command.empty()) {
        words.emplace_back("--all-processes");
    } else {
        addWords(words, {"--launch", "--"});
        addWords(words, request.command);
    }
}

void planSystemTool(Plan& plan, const Host& host) {
    const Request& request = plan.request;
    const std::string seconds = std::to_string(plan.duration().count());
    const std::string pid = request.pid ? std::to_string(*request.pid) : std::string(kLaunchedPid);
    plan.launch = request.command;
    plan.lacksRoot = plan.recorder != Recorder::Sample && !host.isRoot;
    if (plan.recorder == Recorder::Ktrace) {
        plan.record = {"ktrace", "dump", "-T", seconds,
                       "-b",     "512",  "-f", std::string(kEventFilter),
                       plan.raw};
        plan.reason = "ktrace has the kernel's own record of App Nap, and every switch.";
        return;
    }
    if (plan.recorder == Recorder::Sample) {
        plan.record = {"sample", pid, seconds, "-mayDie", "-file", plan.raw};
        plan.reason = "sample has the stacks of every thread, but no timeline and no cores.";
    } else {
        plan.record = {"spindump",  isOfWholeMachine(request) ? "-notarget" : pid,
                       seconds,     "10",
                       "-timeline", "-o",
                       plan.raw};
        plan.reason = "spindump samples every thread, with what it waits for and whether it naps.";
    }
    plan.reason += host.hasXcode || request.recorder ? "" : " With Xcode, more can be recorded.";
}

void planPerf(Plan& plan, const Host& host) {
    const Request& request = plan.request;
    const bool wantsCalls = request.question != Question::Time;
    // Only the samples get stacks. An odd rate keeps them out of step with timers.
    Arguments& words = plan.record = {"perf",
                                      "record",
                                      "--no-buildid",
                                      "--no-bpf-event",
                                      "--sample-cpu",
                                      "-e",
                                      "cpu-clock/freq=499,call-graph=fp/"};
    if (!host.mayTraceCalls) {
        words.emplace_back(
            "--user-callchains"); // Asking for the kernel's stacks can get it refused.
    }
    plan.reason = wantsCalls ? "perf samples the stacks, and has every switch"
                             : "perf samples the stacks of the threads that run.";
    if (wantsCalls && isOfWholeMachine(request)) {
        // perf's own writes would be calls too, and would feed themselves.
        addWords(words, {"-e", "sched:sched_switch", "-e", "sched:sched_waking"});
        plan.reason += ". For system calls, choose one program.";
    } else if (wantsCalls && host.mayTraceCalls) {
        addWords(words, {"--switch-events", "-e", "raw_syscalls:sys_enter", "-e",
                         "raw_syscalls:sys_exit", "-e", "sched:sched_waking"});
        plan.reason += " and system call.";
    } else if (wantsCalls) {
        words.emplace_back("--switch-events");
        plan.reason += ". It may not record system calls here, so waits will be of unknown kind. "
                       "That usually takes root.";
    }
    plan.reason += request.question == Question::Stutter ? " It has no record of frames." : "";
    addWords(words, {"-o", plan.raw});
    if (request.command.empty()) {
        addWords(words,
                 request.pid ? Arguments{"-p", std::to_string(*request.pid)} : Arguments{"-a"});
        addWords(words, {"--", "sleep", std::to_string(plan.duration().count())});
    } else {
        words.emplace_back("--");
        addWords(words, request.command);
    }
    plan.convert = {
        "perf", "script", "--header", "--ns",  "--show-switch-events", "--show-lost-events",
        "-F",   "+pid",   "-i",       plan.raw};
}

} // namespace

std::string nameOf(Recorder recorder) {
    return std::string(kRecorderNames[indexOf(recorder)]);
}

std::chrono::seconds Plan::duration() const {
    return std::chrono::ceil<std::chrono::seconds>(request.duration);
}

std::string Plan::asShell(bool withSudo) const {
    const std::string lead = withSudo ? "sudo " : "";
    Arguments words;
    for (const std::string& word : record) {
        words.push_back(!launch.empty() && word == kLaunchedPid ? "$!" : shellLine({word}));
    }
    return (launch.empty() ? "" : shellLine(launch) + " &\n") + lead + join(words, " ") +
           (convert.empty() ? ""
                            : "\n" + lead + shellLine(convert) + " > " + shellLine({readable}));
}

Plan planFor(const Request& request, const Host& host) {
    Plan plan{request, request.recorder.value_or(recorderFor(request, host))};
    refuseTheImpossible(request, host, plan.recorder);
    nameFiles(plan);
    if (plan.recorder == Recorder::Xctrace) {
        planXctrace(plan);
    } else if (plan.recorder == Recorder::Perf) {
        planPerf(plan, host);
    } else {
        planSystemTool(plan, host);
    }
    return plan;
}

std::string freshOutputName() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    return fmt::format("run-{:%Y%m%d-%H%M%S}.corelane", local);
}

std::string Suggestion::command() const {
    return fmt::format("corelane-cli record --question {}{} {}", kQuestionNames[indexOf(question)],
                       recorder ? " --recorder " + nameOf(*recorder) : "",
                       question == Question::Launch ? "-- ./app ARGS" : "--pid PID");
}

std::optional<Suggestion> suggestionFor(std::string_view command) {
    const std::vector<std::pair<std::string, Suggestion>> known{
        {systemTraceWithNapsCommand(), {}},
        {templateCommand("Activity Monitor"), {}},
        {timeProfileCommand(), {.question = Question::Time}},
        {appLaunchCommand(), {.question = Question::Launch}},
        {templateCommand("Animation Hitches"), {.question = Question::Stutter}},
        {kernelEventsCommand(), {.question = Question::Nap}},
        {spindumpCommand(), {.question = Question::Hang, .recorder = Recorder::Spindump}},
        {perfSchedulerCommand(), {.system = System::Linux}}};
    for (const auto& [text, suggestion] : known) {
        if (text == command) {
            return suggestion;
        }
    }
    return std::nullopt;
}

} // namespace corelane::record
