#include "tests/bench/measure.h"

#include "core/base/text.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <limits>

namespace corelane::bench {
namespace {

[[noreturn]] void become(Command command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    const int sink = open("/dev/null", O_WRONLY);
    if (sink >= 0) {
        dup2(sink, STDOUT_FILENO);
        dup2(sink, STDERR_FILENO);
        execvp(arguments[0], arguments.data());
    }
    _exit(EXIT_FAILURE);
}

} // namespace

Measurement measure(const Command& command) {
#ifdef __APPLE__
    constexpr double kBytesPerUnit = 1;
#else
    constexpr double kBytesPerUnit = 1024;
#endif
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
        become(command);
    }
    int status = -1;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        throw std::runtime_error("failed: " + join(command, " "));
    }
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            static_cast<double>(usage.ru_maxrss) * kBytesPerUnit};
}

std::vector<Measurement> measureInTurns(const std::vector<std::function<Measurement()>>& rivals) {
    constexpr int kRounds = 3;
    constexpr double kNever = std::numeric_limits<double>::max();
    std::vector<Measurement> results(rivals.size(), {kNever, 0, kNever});
    for (int round = 0; round < kRounds; ++round) {
        for (std::size_t i = 0; i < rivals.size(); ++i) {
            const Measurement first = rivals[i]();
            const Measurement second = rivals[i]();
            Measurement& result = results[i];
            result = {std::min({result.seconds, first.seconds, second.seconds}),
                      std::max({result.peakBytes, first.peakBytes, second.peakBytes}),
                      std::min(result.coldSeconds, first.seconds)};
        }
    }
    return results;
}

std::function<Measurement()> running(Command command) {
    return [command = std::move(command)] {
        return measure(command);
    };
}

Command commandLine(const std::string& command, const std::filesystem::path& input,
                    const Command& flags) {
    Command words{CORELANE_PROGRAMS "/corelane-cli", command, input.string()};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
}

double sizeOf(const std::filesystem::path& file) {
    return static_cast<double>(std::filesystem::file_size(file));
}

} // namespace corelane::bench
