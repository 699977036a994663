#pragma once

#include "core/base/time.h"
#include "core/model/certainty.h"
#include "core/model/ids.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace corelane {

/// The limits on priority come first, and then the other causes of a loss of cores.
enum class FindingKind {
    AppNap,
    BackgroundPolicy,
    PriorityCapped,
    BackgroundQos,
    Thermal,
    Contention,
    CpuDrop,
    ECoreBound,
    Wakeups,
    LockWait,
    Hang,
    // Each of the rest shows only in a recording that was made to look for it.
    Deadlock,
    PriorityInversion,
    ThreadExplosion,
    Hitch,
    SlowLaunch,
    MemoryGrowth,
    Leak,
    CpuLimit,
    DiskWrites
};

struct FindingWords {
    /// Scripts rely on it.
    std::string_view name;
    /// For a label.
    std::string_view heading;
    /// For a list of what was checked.
    std::string_view subject;
};

/// In the order of FindingKind.
inline constexpr auto kFindingWords = std::to_array<FindingWords>({
    {"app-nap", "App Nap", "App Nap"},
    {"background-policy", "Background policy", "background policy"},
    {"priority-capped", "Held at priority 4", "a cap on priority"},
    {"background-qos", "Background QoS", "background QoS"},
    {"thermal", "Thermal limit", "heat"},
    {"contention", "Other processes", "other processes"},
    {"cpu-drop", "Fewer cores", "other losses of cores"},
    {"e-core-bound", "Slow cores only", "slow cores"},
    {"wakeups", "Many wakeups", "wakeups"},
    {"lock-wait", "Lock wait", "lock waits"},
    {"hang", "Hang", "hangs"},
    {"deadlock", "Deadlock", "deadlocks"},
    {"priority-inversion", "Priority inversion", "priority inversion"},
    {"thread-explosion", "Thread explosion", "thread explosion"},
    {"hitch", "Hitches", "hitches"},
    {"slow-launch", "Slow launch", "the launch"},
    {"memory-growth", "Memory growth", "memory growth"},
    {"leak", "Leaks", "leaks"},
    {"cpu-limit", "CPU limit", "the CPU limit"},
    {"disk-writes", "Disk writes", "disk writes"},
});

constexpr const FindingWords& wordsFor(FindingKind kind) {
    return kFindingWords[indexOf(kind)];
}

constexpr std::string_view nameOf(FindingKind kind) {
    return wordsFor(kind).name;
}

constexpr std::string_view headingOf(FindingKind kind) {
    return wordsFor(kind).heading;
}

constexpr bool limitsPriority(FindingKind kind) {
    return kind <= FindingKind::BackgroundQos;
}

/// One of the causes that must all be checked before it is said that nothing slowed a process.
constexpr bool isGeneralCause(FindingKind kind) {
    return kind <= FindingKind::Hang;
}

/// Who needs to hear of a finding.
enum class Standing {
    Notable,
    /// Usual for background processes, so it matters only in the one that the recording is about.
    Routine,
    /// It matters only in a process that was asked about or recorded.
    Slight
};

/// One observation, and where on the timeline to see it.
struct Evidence {
    std::string text;
    TimeRange range;
};

struct Advice {
    std::string text;
    /// To be copied as it is. May be empty.
    std::string code{};
};

/// One episode of a process running slower, or at more cost, than it could.
struct Finding {
    FindingKind kind = FindingKind::AppNap;
    Certainty certainty = Certainty::Inferred;
    /// None where the input names no process.
    ProcessId process{};
    /// Empty where the input has no times.
    TimeRange range{};
    /// The core time that the process lost, where there is something to compare with.
    std::optional<Nanos> cost{};
    std::string title{};
    /// What it did to the process, in a sentence. May be empty.
    std::string effect{};
    std::vector<Evidence> evidence{};
    std::vector<std::string> ruledOut{};
    std::vector<std::string> alsoPossible{};
    std::vector<Advice> advice{};
    Standing standing = Standing::Notable;
    /// The stack to blame, where there is one.
    StackId stack{};
    /// The thread that was held up, where it was one.
    ThreadId thread{};

    bool isIn(TimeRange selected) const { return range.empty() || range.overlaps(selected); }
};

/// A question that the recording cannot answer.
struct NotChecked {
    FindingKind kind = FindingKind::AppNap;
    std::string reason;
    Advice howToRecord;
};

/// A sign of some kind of finding that a detector could neither confirm nor rule out.
struct Doubt {
    ProcessId process;
    TimeRange range;
    NotChecked gap;
};

} // namespace corelane
