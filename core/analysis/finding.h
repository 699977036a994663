#pragma once

#include "core/base/time.h"
#include "core/model/certainty.h"
#include "core/model/ids.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace corelane {

enum class FindingKind { AppNap, BackgroundPolicy, PriorityCapped };

/// Scripts rely on these names. In the order of FindingKind.
inline constexpr std::array<std::string_view, 3> kFindingKindNames{"app-nap", "background-policy",
                                                                   "priority-capped"};

constexpr std::string_view nameOf(FindingKind kind) {
    return kFindingKindNames[indexOf(kind)];
}

/// The kind in a word or two, for a label.
constexpr std::string_view headingOf(FindingKind kind) {
    constexpr std::array kHeadings{"App Nap", "Background policy", "Held at priority 4"};
    return kHeadings[indexOf(kind)];
}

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

/// One episode of a process running slower than it could.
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
