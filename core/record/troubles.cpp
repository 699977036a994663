#include "core/record/troubles.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <sstream>

namespace corelane::record {
namespace {

constexpr std::string_view kMakeRoom = "Make room, choose another disk, or record for less time.";

bool saysAnyOf(const Outcome& outcome, std::initializer_list<std::string_view> fragments) {
    return std::ranges::any_of(fragments, [&outcome](std::string_view fragment) {
        return containsIgnoringCase(outcome.output, fragment);
    });
}

/// The last few lines that have the fragment.
std::string quoteLines(const Plan& plan, const Outcome& outcome, std::string_view fragment) {
    constexpr std::size_t kMaxLines = 6;
    constexpr std::size_t kMaxWidth = 300;
    std::vector<std::string> lines;
    std::istringstream output(outcome.output);
    for (std::string line; std::getline(output, line);) {
        if (!trim(line).empty() && contains(line, fragment)) {
            lines.push_back("\n  " + printable(headOf(trim(line), kMaxWidth)));
        }
    }
    lines.erase(lines.begin(),
                lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), kMaxLines)));
    return lines.empty() ? "" : nameOf(plan.recorder) + " said:" + join(lines, "");
}

std::string describeRefusal(const Plan& plan) {
    if (plan.recorder == Recorder::Xctrace) {
        return "xctrace was refused. Record a build that has the entitlement get-task-allow, as a "
               "debug build does, or the whole machine.";
    }
    return describeNeedForRoot(plan);
}

std::string describeEnding(const Plan& plan, const Outcome& outcome, bool opens) {
    const std::string name = nameOf(plan.recorder);
    if (outcome.hungAt == Stage::Starting) {
        return name + " did not begin to record, and was ended. Look for a dialog that waits for "
                      "a password, and try again.";
    }
    if (outcome.hungAt) {
        return name + " did not stop, and was ended. Try again, for less time.";
    }
    if (outcome.ending == Outcome::Ending::DiskFull) {
        return fmt::format("The disk was nearly full, so the recording was stopped. {}", kMakeRoom);
    }
    if (outcome.ending != Outcome::Ending::TargetExited) {
        return {};
    }
    const std::string after = formatDuration(outcome.length);
    if (plan.request.pid) {
        return fmt::format("The process exited after {}. To record a short run whole, give its "
                           "command in place of its pid.",
                           after);
    }
    if (outcome.programStatus.value_or(0) != 0) {
        return fmt::format("The program failed after {}, with status {}. Check that it runs by "
                           "itself, with nothing on its standard input.",
                           after, *outcome.programStatus);
    }
    return opens ? "" : fmt::format("The program exited after {}. Give it more to do.", after);
}

} // namespace

std::string describeMissingTool(Recorder recorder) {
    return recorder == Recorder::Perf
               ? "perf is not installed. It is the package linux-perf on Debian, "
                 "linux-tools-generic on Ubuntu, and perf on Fedora."
               : nameOf(recorder) + " is not on the PATH. macOS keeps its recorders in /usr/bin "
                                    "and /usr/sbin, so add those.";
}

std::string describeNeedForRoot(const Plan& plan) {
    // In the order of Recorder.
    constexpr std::array kReasons{
        "", "sample may not read that process: another user's, or a hardened one, needs root.",
        "spindump reads every process, which needs root.",
        "The kernel lets only root trace its events.",
        "perf was refused. The setting kernel.perf_event_paranoid decides who may record: at 2, "
        "users may record their own programs, and the rest needs root."};
    const Plan asRoot = plan.recorder == Recorder::Perf
                            ? planFor(plan.request, {System::Linux, true, false, true})
                            : plan;
    return fmt::format("{} Corelane never raises its own privileges. Run this, and open {}:\n{}",
                       kReasons[static_cast<std::size_t>(plan.recorder)],
                       printable(plan.readable.string()), asRoot.asShell(true));
}

std::string describeTrouble(const Plan& plan, const Outcome& outcome, bool opens) {
    const bool wordsCount = !opens || plan.recorder != Recorder::Perf;
    if (wordsCount && saysAnyOf(outcome, {"could not lock kperf", "resource busy"})) {
        return "Another recording is under way, or is still being saved. Stop Instruments, "
               "xctrace or ktrace, wait a moment, and try again.";
    }
    if (wordsCount && saysAnyOf(outcome, {"No space left on device", "quota exceeded"})) {
        return fmt::format("The disk is full. {}", kMakeRoom);
    }
    if (!opens && saysAnyOf(outcome, {"perf_event_paranoid", "permission", "not permitted",
                                      "privilege", "sudo", "as root"})) {
        return describeRefusal(plan);
    }
    std::vector<std::string> parts{describeEnding(plan, outcome, opens)};
    if (wordsCount) {
        parts.push_back(quoteLines(plan, outcome, opens ? "[Error]" : ""));
    }
    std::erase(parts, "");
    return join(parts, " ");
}

std::string describeShortfall(const Plan& plan, const Outcome& outcome, Nanos covered) {
    // Recorders take a moment to start, and the first and last events lie within the time.
    constexpr double kLeastShare = 0.8;
    constexpr Nanos kSlack = 300ms;
    const bool ranInFull =
        outcome.ending == Outcome::Ending::ByItself || outcome.ending == Outcome::Ending::OnTime;
    const Nanos expected = ranInFull ? Nanos(plan.duration()) : outcome.length;
    if (covered + kSlack >= scaled(expected, kLeastShare)) {
        return {};
    }
    std::string_view remedy = "Try again, for less time.";
    if (std::ranges::count(plan.record, "System Trace") > 0) {
        remedy = "System Trace can lose all but its end. Record for less time, while the program "
                 "is slow; or ask about App Nap, which records the scheduler with ktrace.";
    } else if (plan.recorder == Recorder::Perf) {
        remedy = "perf records a program only while it runs, so it may have waited for the rest.";
    }
    return fmt::format("The recording covers only {} of {}. {}", formatDuration(covered),
                       formatDuration(expected), remedy);
}

} // namespace corelane::record
