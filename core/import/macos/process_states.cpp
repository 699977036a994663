// taskinfo and `ps -M`, which show processes at one moment.

#include "core/import/macos/system_report.h"
#include "core/import/text/formats.h"

namespace corelane::text {
namespace {

constexpr std::string_view kTaskLabel = "process: \"";

void finishProcess(TextInput& input, ProcessSnapshot& state) {
    if (state.process) {
        input.builder.runs[input.facts.run].processes.push_back(state.process);
        addProcessState(input, state);
        ++input.facts.rows;
    }
    state = {};
}

bool isThreadHeading(std::string_view line) {
    const std::vector<std::string_view> columns = splitWords(line);
    constexpr std::array<std::string_view, 9> kColumns{"USER", "PID",   "TT",    "%CPU",   "STAT",
                                                       "PRI",  "STIME", "UTIME", "COMMAND"};
    return std::ranges::equal(columns, kColumns);
}

struct ThreadLine {
    std::int64_t pid = 0;
    double cpuPercent = 0;
    std::uint64_t priority = 0;
    std::string_view command;
};

/// Only a process's first thread has a user, a terminal and a command.
std::optional<ThreadLine> parseThreadLine(std::string_view line) {
    const bool isFirst = indentOf(line) == 0;
    const auto skipIfFirst = [&] {
        if (isFirst) {
            takeWord(line);
        }
    };
    skipIfFirst();
    const std::optional<std::int64_t> pid = parseSigned(takeWord(line));
    skipIfFirst();
    const std::optional<double> cpu = parseDecimal(withDecimalPoint(takeWord(line)));
    takeWord(line);
    // The letter after the number is the scheduling policy.
    const std::string_view level = takeWord(line);
    const auto priority = parseUnsigned(level.substr(0, level.find_first_not_of("0123456789")));
    const bool hasTimes = contains(takeWord(line), ":") && contains(takeWord(line), ":");
    if (!pid || !cpu || !priority || *priority >= indexOf(Priority::Unknown) || !hasTimes) {
        return std::nullopt;
    }
    return ThreadLine{*pid, *cpu, *priority, line};
}

/// A path may hold spaces, and the arguments after it slashes.
std::string_view programIn(std::string_view command) {
    const std::size_t folder = command.find("/Contents/MacOS/");
    const std::size_t end = folder == kNowhere ? command.find(' ') : command.find(" -", folder);
    return baseName(command.substr(0, std::min(end, command.find(" /"))));
}

} // namespace

bool isTaskinfo(const Head& head) {
    return head.opensWith([](std::string_view line) { return line.starts_with(kTaskLabel); }) &&
           head.hasLineStarting("effective policy");
}

void readTaskinfo(TextInput& input) {
    ProcessSnapshot state;
    const auto finish = [&] {
        input.noteMissingLines("a process has no line \"eff other\"",
                               state.process && !state.napping ? 1 : 0);
        finishProcess(input, state);
    };
    while (const std::optional<std::string_view> line = input.next()) {
        const std::string_view text = trim(*line);
        if (line->starts_with(kTaskLabel)) {
            finish();
            const std::optional<std::int64_t> pid = parseSigned(between(text, "\" [", "]"));
            state.process =
                pid ? input.internProcess(*pid, between(text, kTaskLabel, "\" [")) : ProcessId();
        }
        // The blocks of threads come after the process's own, and repeat some of its labels.
        if (const auto other = valueOf(text, "eff other:"); other && !state.napping) {
            state.napping = contains(*other, "suppression-active");
        } else if (const auto flag = valueOf(text, "eff darwin BG:"); flag && !state.background) {
            state.background = flag->starts_with("YES");
        } else if (!state.process) {
            input.skipLine();
        }
    }
    finish();
}

bool isThreadList(const Head& head) {
    return head.opensWith(isThreadHeading);
}

void readThreadList(TextInput& input) {
    ProcessSnapshot state;
    while (const std::optional<std::string_view> line = input.next()) {
        const std::optional<ThreadLine> thread = parseThreadLine(*line);
        if (!thread) {
            if (!isThreadHeading(*line)) {
                input.skipLine();
            }
            continue;
        }
        const ProcessId process = input.internProcess(thread->pid, programIn(thread->command));
        if (process != state.process) {
            input.noteMissingLines("a process lacks its first thread", indentOf(*line) > 0 ? 1 : 0);
            finishProcess(input, state);
        }
        state = {.process = process,
                 .threads = state.threads.value_or(0) + 1,
                 .priority = std::max(state.priority.value_or(0), thread->priority),
                 .cpuPercent = state.cpuPercent.value_or(0) + thread->cpuPercent};
    }
    finishProcess(input, state);
}

} // namespace corelane::text
