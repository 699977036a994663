#pragma once

#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/reports/table.h"
#include "core/analysis/transitions/state_strip.h"

namespace corelane {

/// Of changes at one moment, the likely cause comes first. Scripts rely on the names.
enum class TransitionKind : std::uint8_t {
    AppNap,
    BackgroundPolicy,
    QosClamp,
    Thermal,
    Priority,
    CoreKind,
    LifeCycle
};

std::string_view nameOf(TransitionKind kind);

/// One change of a process's state, or of the machine's.
struct Transition {
    Nanos time{};
    /// None for the machine.
    ProcessId process{};
    TransitionKind kind = TransitionKind::AppNap;
    std::string from{};
    std::string to{};
    Certainty certainty = Certainty::Recorded;
    /// The stretches to compare. Neither reaches past the change of this kind before or after.
    TimeRange before{};
    TimeRange after{};

    TimeRange surroundings() const { return {before.start, after.end}; }
    /// Of a period of an app's life cycle, such as a phase of its launch, that holds nothing back.
    bool isRoutine() const;
    bool operator==(const Transition&) const = default;
};

/// "App Nap: awake → napping"
std::string describeTransition(const Transition& transition);

/// The states of every process over time.
struct StateHistory {
    /// Only those of which something is known.
    std::map<ProcessId, StateStrip> strips;
    /// In time order.
    std::vector<Transition> transitions;

    /// May be empty.
    const StateStrip& stripOf(ProcessId process) const;
};

/// The diagnosis must be of the whole trace. Throws Cancelled.
StateHistory stateHistoryOf(const Trace& trace, const Diagnosis& diagnosis,
                            const Progress& progress);
/// Diagnoses the trace for it.
StateHistory stateHistoryOf(const Trace& trace, const Progress& progress = Progress());

/// Those of the selected processes and of the machine, in the selected range.
std::vector<Transition> selectedTransitions(const Trace& trace, const StateHistory& history,
                                            const Selection& selection);

/// A row for each, numbered from 1.
Table transitionTable(const Trace& trace, std::span<const Transition> transitions);

} // namespace corelane
