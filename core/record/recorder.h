#pragma once

#include "core/base/progress.h"
#include "core/record/plan.h"

#include <atomic>
#include <functional>

namespace corelane::record {

enum class Stage : std::uint8_t { Starting, Recording, Stopping, Saving, Reading };

/// Shared by a recording and whoever watches it. Any thread may use it, and so may a signal
/// handler.
struct Control {
    /// Ends the recording early, and keeps it. To abandon it, cancel its Progress.
    std::atomic<bool> isStopWanted = false;
    std::atomic<Stage> stage = Stage::Starting;
    std::atomic<Nanos> recorded{};

    /// "Recording… 3 s of 10 s"
    std::string describe(const Plan& plan) const;
};

struct Limits {
    /// xctrace has been seen to take most of these two. Saving has no limit.
    Nanos toStart = 45s;
    Nanos toStop = 180s;
    /// For a program to end once it has been asked to.
    Nanos toEnd = 3s;
    /// The recording stops while the disk still has this many bytes, to save it in.
    std::uintmax_t reserve = std::uintmax_t{100} * 1024 * 1024;
};

struct Supervision {
    Control& control;
    Progress& progress;
    /// Gets what the recorder and the program print, on the recording's thread.
    std::function<void(std::string_view)> echo{};
    Limits limits{};
};

/// What was seen of a recorder. Whether it recorded anything is for its file to say.
struct Outcome {
    enum class Ending : std::uint8_t { ByItself, OnTime, Stopped, TargetExited, DiskFull };

    Ending ending = Ending::ByItself;
    /// The stage in which it stopped answering, and was ended.
    std::optional<Stage> hungAt{};
    Nanos length{};
    /// The end of what it printed.
    std::string output{};
    /// Of the process that was recorded, where that is known.
    std::optional<pid_t> pid{};
    /// Of the program that was started, if it ended first and that is known.
    std::optional<int> programStatus{};
    /// What xctrace left in the temporary folder.
    std::vector<std::filesystem::path> leftovers{};
};

/// Runs the plan's `launch` and `record`. Throws InputError or OutputError, with the remedy, when
/// it cannot begin; and Cancelled.
Outcome runRecorder(const Plan& plan, const Supervision& supervision);

/// Throws OutputError if something has that name, or it cannot be made.
void requireFreshName(const std::filesystem::path& file);

} // namespace corelane::record
