#include "core/record/child_process.h"

#include "core/base/text.h"
#include "core/record/host.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

// NOLINTNEXTLINE(readability-redundant-declaration): no header of macOS declares it.
extern "C" char** environ;

namespace corelane::record {
namespace {

constexpr std::size_t kTranscriptSize = std::size_t{64} * 1024;
constexpr Nanos kGlance = 10ms;

/// Returns 0, or an errno.
int spawnInOwnGroup(pid_t& pid, Arguments words, int output, const std::filesystem::path& newFile) {
    constexpr mode_t kForAll = 0666;
    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!newFile.empty()) {
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, newFile.c_str(),
                                         O_WRONLY | O_CREAT | O_EXCL, kForAll);
    }

    // A script's background job inherits an ignored SIGINT, and could then not be stopped.
    sigset_t usual{};
    sigemptyset(&usual);
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &usual);
    for (const int number : {SIGINT, SIGTERM, SIGPIPE}) {
        sigaddset(&usual, number);
    }
    posix_spawnattr_setsigdefault(&attributes, &usual);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);

    std::vector<char*> argv(words.size() + 1, nullptr);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    const int error =
        posix_spawnp(&pid, words.front().c_str(), &files, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

} // namespace

ChildProcess::ChildProcess(const Arguments& arguments, const std::filesystem::path& newFile) {
    std::array<int, 2> ends{-1, -1};
    int error = pipe(ends.data()) == 0 ? 0 : errno;
    if (error == 0) {
        for (const int end : ends) {
            fcntl(end, F_SETFD, FD_CLOEXEC);
        }
        error = spawnInOwnGroup(pid_, arguments, ends[1], newFile);
        close(ends[1]);
    }
    if (error != 0) {
        close(ends[0]);
        throw InputError(printable(arguments.front()),
                         "it cannot be started: " + std::generic_category().message(error) + ".");
    }
    output_ = ends[0];
}

ChildProcess::~ChildProcess() {
    killpg(pid_, SIGTERM);
    for (Nanos waited{}; waited < 1s && !status(); waited += kGlance) {
        std::this_thread::sleep_for(kGlance);
    }
    killpg(pid_, SIGKILL);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
    close(output_);
}

std::string ChildProcess::read(Nanos timeout) {
    pollfd watched{output_, POLLIN, 0};
    if (poll(&watched, 1, static_cast<int>(timeout / 1ms)) <= 0) {
        return {};
    }
    std::string text(kTranscriptSize, '\0');
    const ssize_t count = ::read(output_, text.data(), text.size());
    if (count <= 0) {
        // A closed pipe is always ready, and its program may run on.
        std::this_thread::sleep_for(std::min(timeout, kGlance));
        return {};
    }
    text.resize(static_cast<std::size_t>(count));
    transcript_ += text;
    transcript_.erase(0, transcript_.size() - std::min(transcript_.size(), kTranscriptSize));
    return text;
}

std::optional<int> ChildProcess::status() const {
    constexpr int kSignalled = 128;
    // It is not reaped here, so that its number cannot pass to another process.
    siginfo_t ending{};
    if (waitid(P_PID, static_cast<id_t>(pid_), &ending, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return errno == ECHILD ? std::optional(0) : std::nullopt; // SIGCHLD is being ignored.
    }
    const bool hasEnded = ending.si_pid != 0 && ending.si_code != CLD_STOPPED;
    return hasEnded
               ? std::optional(ending.si_status + (ending.si_code == CLD_EXITED ? 0 : kSignalled))
               : std::nullopt;
}

void ChildProcess::interrupt() const {
    kill(pid_, SIGINT);
}

void ChildProcess::killOffspring() const {
    for (const RunningProcess& process : runningProcesses()) {
        if (process.pid != pid_ && getpgid(process.pid) == pid_) {
            kill(process.pid, SIGKILL);
        }
    }
}

Finished runToEnd(const Arguments& arguments, Nanos timeout, const Progress& progress,
                  const std::filesystem::path& newFile) {
    try {
        ChildProcess child(arguments, newFile);
        Finished finished;
        for (const auto end = std::chrono::steady_clock::now() + timeout;
             std::chrono::steady_clock::now() < end;) {
            progress.throwIfCancelled();
            finished.status = child.status();
            const std::string text = child.read(finished.status ? 0ns : kGlance);
            finished.output += text;
            if (finished.status && text.empty()) {
                break;
            }
        }
        return finished;
    } catch (const InputError& error) {
        return {std::nullopt, error.what()};
    }
}

} // namespace corelane::record
