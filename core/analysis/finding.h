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
    Hang
};

/// Scripts rely on these names. In the order of FindingKind.
inline constexpr std::array<std::string_view, 11> kFindingKindNames{
    "app-nap",  "background-policy", "priority-capped", "background-qos", "thermal", "contention",
    "cpu-drop", "e-core-bound",      "wakeups",         "lock-wait",      "hang"};

constexpr std::string_view nameOf(FindingKind kind) {
    return kFindingKindNames[indexOf(kind)];
}

/// The kind in a word or two, for a label.
constexpr std::string_view headingOf(FindingKind kind) {
    constexpr std::array kHeadings{"App Nap",
                                   "Background policy",
                                   "Held at priority 4",
                                   "Background QoS",
                                   "Thermal limit",
                                   "Other processes",
                                   "Fewer cores",
                                   "Slow cores only",
                                   "Many wakeups",
                                   "Lock wait",
                                   "Hang"};
    return kHeadings[indexOf(kind)];
}

constexpr bool limitsPriority(FindingKind kind) {
    return kind <= FindingKind::BackgroundQos;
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
    ProcessId process{};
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
};

/// A question that the recording cannot answer.
struct NotChecked {
    std::string kind;
    /// The kind in words.
    std::string subject;
    std::string reason;
    Advice howToRecord;
};

} // namespace corelane
