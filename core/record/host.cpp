#include "core/record/host.h"

#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/record/child_process.h"

#include <unistd.h>

#include <cerrno>
#include <sstream>
#include <tuple>

namespace corelane::record {
namespace {

constexpr Nanos kProbeTimeout = 20s;

bool succeeds(const Arguments& arguments) {
    return runToEnd(arguments, kProbeTimeout).status == 0;
}

bool isExecutable(const std::filesystem::path& file) {
    std::error_code error;
    return std::filesystem::is_regular_file(file, error) && access(file.c_str(), X_OK) == 0;
}

} // namespace

System thisSystem() {
#ifdef __APPLE__
    return System::Mac;
#else
    return System::Linux;
#endif
}

bool hasXcode() {
    // With no developer tools at all, xcrun would open a dialog that offers to install them.
    return succeeds({"xcode-select", "-p"}) && succeeds({"xcrun", "--find", "xctrace"});
}

Host thisHost() {
    Host host{.system = thisSystem(), .isRoot = geteuid() == 0};
    host.hasXcode = host.system == System::Mac && hasXcode();
    // Root, capabilities, perf_event_paranoid and a container all have a say, so perf is asked.
    host.mayTraceCalls = host.system == System::Linux &&
                         succeeds({"perf", "record", "--no-buildid", "--no-bpf-event", "-e",
                                   "raw_syscalls:sys_enter", "-o", "-", "--", "true"});
    return host;
}

std::optional<std::string> findProgram(const std::string& name) {
    namespace fs = std::filesystem;
    std::vector<fs::path> places;
    if (hasExtension(name, ".app")) {
        const fs::path app = (fs::path(name) / "").parent_path();
        places.push_back(app / "Contents/MacOS" / app.stem());
    }
    if (contains(name, "/")) {
        places.emplace_back(name);
    } else {
        for (const fs::path& folder : foldersOnPath()) {
            places.push_back(folder / name);
        }
    }
    const auto found = std::ranges::find_if(places, isExecutable);
    return found == places.end() ? std::nullopt : std::optional(found->string());
}

bool isRunning(pid_t pid) {
    return pid > 0 && (getpgid(pid) >= 0 || errno != ESRCH);
}

std::vector<RunningProcess> runningProcesses() {
    std::istringstream lines(
        runToEnd({"ps", "-A", "-o", "pid=", "-o", "uid=", "-o", "pcpu=", "-o", "comm="},
                 kProbeTimeout)
            .output);
    std::vector<RunningProcess> processes;
    for (std::string line; std::getline(lines, line);) {
        const std::vector<std::string_view> words = splitWords(line);
        const auto pid =
            static_cast<pid_t>(words.size() > 3 ? parseUnsigned(words[0]).value_or(0) : 0);
        if (isRunning(pid)) {
            std::string percent(words[2]);
            std::ranges::replace(percent, ',', '.'); // A Mac's ps follows the locale.
            // A Mac gives the whole path, and Linux a name that may have a slash.
            const std::string_view name = words[3].data();
            processes.push_back({pid, printable(name.starts_with('/') ? baseName(name) : name),
                                 parseUnsigned(words[1]) == geteuid(),
                                 parseDecimal(percent).value_or(0)});
        }
    }
    std::ranges::sort(processes, std::greater<>(), [](const RunningProcess& process) {
        return std::tuple(process.isOwn, process.cpuPercent, process.pid);
    });
    return processes;
}

} // namespace corelane::record
