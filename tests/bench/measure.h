#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace corelane::bench {

inline constexpr double kMegabyte = 1e6;

using Command = std::vector<std::string>;

struct Measurement {
    double seconds = 0;
    double peakBytes = 0;
    /// Of the runs that came straight after a rival's. A virtual machine may have given its free
    /// memory back to the host by then, and getting it again can take longer than all the work.
    double coldSeconds = 0;
};

/// Runs a program and discards what it prints. Throws when it fails.
Measurement measure(const Command& command);

/// The best time and the worst peak of each. They take turns of two runs, so that all meet the
/// same noise.
std::vector<Measurement> measureInTurns(const std::vector<std::function<Measurement()>>& rivals);

/// For `measureInTurns`.
std::function<Measurement()> running(Command command);

Command commandLine(const std::string& command, const std::filesystem::path& input,
                    const Command& flags = {});

double sizeOf(const std::filesystem::path& file);

} // namespace corelane::bench
