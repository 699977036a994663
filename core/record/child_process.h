#pragma once

#include "core/base/progress.h"
#include "core/base/time.h"
#include "core/record/commands.h"

#include <sys/types.h>

#include <filesystem>
#include <optional>

namespace corelane::record {

/// A program that Corelane starts, without a shell and with no input. It leads a process group of
/// its own, so a terminal's Ctrl-C reaches only Corelane, and no signal from here reaches a
/// process that it did not start. The group ends when this goes.
class ChildProcess {
public:
    /// Standard output goes to `newFile` if one is given, which must not exist. Throws InputError.
    explicit ChildProcess(const Arguments& arguments, const std::filesystem::path& newFile = {});
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    pid_t pid() const { return pid_; }

    /// Some of what it has printed on either stream. Waits so long for it at most.
    std::string read(Nanos timeout);
    /// The last 64 KB of all that was read.
    const std::string& transcript() const { return transcript_; }

    /// None while it runs. A signal gives 128 and its number.
    std::optional<int> status() const;

    /// To the program alone.
    void interrupt() const;
    /// Kills what the program has started, and leaves the program.
    void killOffspring() const;

private:
    pid_t pid_ = 0;
    int output_ = -1;
    std::string transcript_;
};

struct Finished {
    /// None when it could not start, or did not end in time.
    std::optional<int> status;
    std::string output;
};

/// Throws Cancelled.
Finished runToEnd(const Arguments& arguments, Nanos timeout, const Progress& progress = {},
                  const std::filesystem::path& newFile = {});

} // namespace corelane::record
