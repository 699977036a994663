#include "core/record/commands.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace corelane::record {
namespace {

constexpr int kRecordingSeconds = 10;
constexpr int kCaptureSeconds = 20;

std::string freshName(std::string_view stem, std::string_view extension) {
    return fmt::format("{}-$(date +%s).{}", stem, extension);
}

std::string shellWord(std::string_view word) {
    std::string quoted = "'";
    for (const char c : printable(word)) {
        quoted += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
    }
    return quoted + "'";
}

/// The target goes last, since xctrace gives all that follows --launch to the program.
std::string xctraceRecord(std::string_view what, std::string_view target) {
    return fmt::format("xcrun xctrace record {} --time-limit {}s --output {} {}", what,
                       kRecordingSeconds, freshName("app", "trace"), target);
}

std::string systemTrace(std::string_view instruments) {
    return xctraceRecord(
        fmt::format("--template 'System Trace'{} --window {}s", instruments, kRecordingSeconds),
        "--attach PID");
}

} // namespace

std::string shellLine(const Arguments& words) {
    const auto isPlain = [](char c) {
        return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
               contains("+,-./:=_", {&c, 1});
    };
    Arguments quoted;
    for (const std::string& word : words) {
        quoted.push_back(!word.empty() && std::ranges::all_of(word, isPlain) ? word
                                                                             : shellWord(word));
    }
    return join(quoted, " ");
}

std::string systemTraceCommand() {
    return systemTrace("");
}

std::string systemTraceWithNapsCommand() {
    return systemTrace(" --instrument 'Activity Monitor'");
}

std::string timeProfileCommand() {
    return xctraceRecord("--template 'Time Profiler'", "--attach PID");
}

std::string launchProfileCommand() {
    return xctraceRecord("--template 'Time Profiler'", "--launch -- ./app ARGS");
}

std::string templateCommand(std::string_view name) {
    return xctraceRecord("--template " + shellWord(name), "--attach PID");
}

std::string appLaunchCommand() {
    return xctraceRecord("--template 'App Launch'", "--launch -- ./app ARGS");
}

std::string onDevice(std::string command) {
    return command.insert(command.find(" --time-limit"), " --device DEVICE");
}

std::string kernelEventsCommand() {
    return fmt::format("sudo ktrace dump -T {} -b 512 -f {} {}", kCaptureSeconds, kEventFilter,
                       freshName("run", "ktrace"));
}

std::string kernelEventsWithStacksCommand() {
    return fmt::format("sudo ktrace artrace -t {}s -i 1ms -b 1024 -f {} -o {}", kCaptureSeconds,
                       kEventFilter, freshName("run", "artrace"));
}

std::string spindumpCommand() {
    return "sudo spindump PID 5 10 -timeline -o " + freshName("spindump", "txt");
}

std::string spindumpOfAllCommand() {
    return "sudo spindump -notarget 1 100 -timeline -o " + freshName("spindump", "txt");
}

std::string powermetricsCommand(std::string_view samplers) {
    return fmt::format("sudo powermetrics --samplers {} -i 1000 -n {}", samplers, kCaptureSeconds);
}

std::string perfSchedulerCommand() {
    return fmt::format("sudo perf sched record -e raw_syscalls:sys_enter -e raw_syscalls:sys_exit "
                       "sleep {} && sudo perf script --header --ns -F +pid > {}",
                       kRecordingSeconds, freshName("sched", "txt"));
}

std::string xpathOfTable(int run, std::string_view table) {
    return fmt::format(R"(/trace-toc/run[@number="{}"]/data/table[@schema="{}"])", run, table);
}

std::string exportTableCommand(std::string_view bundle, int run, std::string_view table) {
    return fmt::format("xcrun xctrace export --input {} --xpath {} --output {}.xml",
                       shellWord(bundle), shellWord(xpathOfTable(run, table)), table);
}

std::string convertCaptureCommand() {
    return "ktrace trace -R CAPTURE --csv > capture.csv";
}

std::string backgroundCommand(std::int64_t pid) {
    return fmt::format("taskpolicy -b -p {}", pid);
}

std::string foregroundCommand(std::int64_t pid) {
    return fmt::format("taskpolicy -B -p {}", pid);
}

} // namespace corelane::record
