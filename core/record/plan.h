#pragma once

#include "core/base/time.h"
#include "core/record/commands.h"

#include <sys/types.h>

#include <array>
#include <filesystem>

namespace corelane::record {

enum class Question : std::uint8_t { Slowdown, Time, Hang, Launch, Stutter, Nap };
inline constexpr std::array<std::string_view, 6> kQuestionNames{"slowdown", "time",    "hang",
                                                                "launch",   "stutter", "nap"};

enum class Recorder : std::uint8_t { Xctrace, Sample, Spindump, Ktrace, Perf };
inline constexpr std::array<std::string_view, 5> kRecorderNames{"xctrace", "sample", "spindump",
                                                                "ktrace", "perf"};

enum class System : std::uint8_t { Mac, Linux };
inline constexpr std::array<std::string_view, 2> kSystemNames{"mac", "linux"};

std::string nameOf(Recorder recorder);

struct Host {
    System system = System::Mac;
    bool isRoot = false;
    bool hasXcode = false;
    /// Whether perf may read the kernel's tracepoints.
    bool mayTraceCalls = false;
};

inline constexpr Nanos kUsualDuration = 10s;
inline constexpr Nanos kLongestDuration = 1h;

/// With neither a pid nor a command, it is for the whole machine.
struct Request {
    Question question = Question::Slowdown;
    std::optional<pid_t> pid{};
    Arguments command{};
    Nanos duration = kUsualDuration;
    /// A name that ends in .corelane asks for a saved file.
    std::filesystem::path output{};
    /// In place of the one that suits the question.
    std::optional<Recorder> recorder{};
};

/// In Plan::record, the pid of what Plan::launch started.
inline constexpr std::string_view kLaunchedPid = "PID";

struct Plan {
    Request request;
    Recorder recorder = Recorder::Xctrace;
    /// Why this is recorded, and what it will lack.
    std::string reason{};
    /// It needs root, and the host is not root.
    bool lacksRoot = false;

    /// Started first, for a recorder that cannot start a program.
    Arguments launch{};
    Arguments record{};
    /// What `record` writes.
    std::filesystem::path raw{};
    /// Prints `raw` in a form that Corelane reads. Empty if it has one already.
    Arguments convert{};
    /// What `convert` is written to, or else `raw`.
    std::filesystem::path readable{};
    /// Empty unless a saved file takes the place of those two.
    std::filesystem::path saved{};

    /// In the whole seconds that the recorders take.
    std::chrono::seconds duration() const;
    const std::filesystem::path& result() const { return saved.empty() ? readable : saved; }
    /// The steps as a shell would take them, a line for each.
    std::string asShell(bool withSudo) const;
};

/// It looks at nothing but its arguments. Throws InputError for what cannot be recorded there.
Plan planFor(const Request& request, const Host& host);

/// "run-20240102-030405.corelane", by the local time.
std::string freshOutputName();

struct Suggestion {
    System system = System::Mac;
    Question question = Question::Slowdown;
    std::optional<Recorder> recorder{};

    /// "corelane-cli record --question launch -- ./app ARGS"
    std::string command() const;
};

/// How Corelane would itself record what one of the commands of commands.h does, if it can.
std::optional<Suggestion> suggestionFor(std::string_view command);

} // namespace corelane::record
