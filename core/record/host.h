#pragma once

#include "core/record/plan.h"

/// Asks the machine that Corelane runs on.
namespace corelane::record {

System thisSystem();

/// Whether `xcrun xctrace` can be run.
bool hasXcode();

/// Runs a few small programs, so it belongs off a window's thread.
Host thisHost();

/// The file that a command's first word stands for: on the PATH, at a path, or inside an `.app`.
/// LaunchServices might start another copy of an app, so its executable is what is started.
std::optional<std::string> findProgram(const std::string& name);

bool isRunning(pid_t pid);

struct RunningProcess {
    pid_t pid = 0;
    std::string name;
    bool isOwn = false;
    /// Of one core, as `ps` reckons it.
    double cpuPercent = 0;
};

/// The user's own first, and then the busiest. Empty without `ps`.
std::vector<RunningProcess> runningProcesses();

} // namespace corelane::record
