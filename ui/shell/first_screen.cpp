#include "ui/shell/first_screen.h"

#include "core/analysis/overview/frames.h"
#include "core/analysis/overview/launch.h"
#include "core/analysis/reports/intervals.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/stacks/stack_weights.h"
#include "core/analysis/threads/thread_spans.h"
#include "ui/tables/browser_panel.h"
#include "ui/theme/text.h"

namespace corelane::ui {
namespace {

constexpr double kLanesLead = 0.66;
constexpr double kShared = 0.5;
constexpr double kTabLeads = 0.34;

/// Any Time Profiler recording of an app has its launch; App Launch also has the scheduler.
bool isAboutLaunch(const ViewState& state) {
    const ProcessId process = state.document()->firstView->process;
    const std::optional<Launch> launch =
        process && state.trace().hasScheduling() ? launchOf(state.trace(), process) : std::nullopt;
    return launch && launch->drawsFrame;
}

bool changesState(const ViewState& state) {
    return std::ranges::any_of(state.stateHistory().transitions, [](const Transition& change) {
        return change.process && !change.isRoutine();
    });
}

/// The first report that is only there for recordings of its kind. Empty when none applies.
QString ownReportOf(const Trace& trace, ProcessId process) {
    const std::span<const ReportKind> kinds = reportKinds();
    const auto own = std::ranges::find_if(kinds, [&](const ReportKind& kind) {
        const bool isEmpty =
            kind.title == "Intervals" && signpostIntervals(trace, {.process = process}).empty();
        return kind.isSpecific && kind.command != "launch" && kind.appliesTo(trace) && !isEmpty;
    });
    return own == kinds.end() ? QString() : toQt(own->title);
}

} // namespace

FirstScreen firstScreenOf(const ViewState& state) {
    const Trace& trace = state.trace();
    const bool hasStacks = hasStacksToShow(trace);
    if (recordsHitches(trace) || (hasFrames(trace) && !hasStacks)) {
        return {QObject::tr("Frames"), kShared};
    }
    if (isAboutLaunch(state)) {
        return {QObject::tr("Launch"), kShared};
    }
    if (trace.hasScheduling()) {
        return {hasSamplesIn(trace, SampleSet::OnCpu) || !trace.hasThreadStates()
                    ? QObject::tr("Stacks")
                    : QObject::tr("States"),
                kLanesLead};
    }
    if (!trace.samples.empty()) {
        return {QObject::tr("Stacks"), kTabLeads};
    }
    if (trace.hasRowsOf(kLogTable)) {
        return {QObject::tr("Tables"), kShared};
    }
    if (changesState(state)) {
        return {QObject::tr("Transitions"), kLanesLead};
    }
    if (trace.recordsSamples && !trace.isFromOtherTools) {
        return {QObject::tr("Stacks"), kShared}; // It says why there are none.
    }
    if (const QString own = ownReportOf(trace, state.document()->firstView->process);
        !own.isEmpty()) {
        return {own, kShared};
    }
    if (hasTrack(trace, SpanKind::Call)) {
        return {QObject::tr("Calls"), kShared};
    }
    if (trace.notes.has(kNothingToShowNote) && trace.events.empty()) {
        return {QObject::tr("Stacks"), kShared};
    }
    if (hasTableToBrowse(trace)) {
        return {QObject::tr("Tables"), kShared};
    }
    return {trace.events.empty() || hasStacks ? QObject::tr("Stacks") : QObject::tr("Events"),
            kShared};
}

} // namespace corelane::ui
