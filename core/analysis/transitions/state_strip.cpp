#include "core/analysis/transitions/state_strip.h"

#include "core/analysis/findings/policy_episodes.h"
#include "core/analysis/overview/activity.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/model/tracks/span_lookup.h"

namespace corelane {
namespace {

/// The first argument is the pid, and the third how many suspensions were in force just before.
constexpr EventId kTaskSuspended{0x01210000};
constexpr EventId kTaskResumed{0x01210004};

/// Takes spans from the best source down. Each fills only what is still unknown.
class StripBuilder {
public:
    void fill(const StateSpan& span) {
        auto next = spans_.upper_bound(span.range.start);
        Nanos start = span.range.start;
        if (next != spans_.begin()) {
            start = std::max(start, std::prev(next)->second.range.end);
        }
        while (start < span.range.end) {
            const bool isLast = next == spans_.end();
            if (const Nanos end = std::min(span.range.end, isLast ? kMaxTime : next->first);
                start < end) {
                spans_.emplace_hint(next, start, span)->second.range = {start, end};
            }
            start = isLast ? span.range.end : (next++)->second.range.end;
        }
    }

    StateStrip finish() const {
        StateStrip strip;
        for (const auto& [start, span] : spans_) {
            if (!strip.empty() && strip.back().range.end == start &&
                strip.back().name == span.name && strip.back().source == span.source) {
                strip.back().range.end = span.range.end;
            } else {
                strip.push_back(span);
            }
        }
        return strip;
    }

private:
    std::map<Nanos, StateSpan> spans_;
};

StateSpan stateSpanOf(const PolicySpan& span) {
    StateSpan result{span.range, ProcessState::Normal, Certainty::Recorded, describePolicy(span),
                     span.fromSpindump ? "spindump" : "the kernel's events"};
    const Policy& policy = span.policy;
    if (policy.napping) {
        result.state = ProcessState::AppNap;
    } else if (policy.background) {
        result.state = ProcessState::Background;
    } else if (policy.clamp != QosClamp::None) {
        result.state = ProcessState::Clamped;
    } else {
        result.name = span.requestedOnly ? "Not napping" : "Normal";
    }
    return result;
}

void fillWithPeriods(const Trace& trace, ProcessId process, std::string_view period,
                     ProcessState state, StripBuilder& strip) {
    const SpanTrack* track = trackOf(trace, {.process = process, .kind = SpanKind::LifeCycle});
    if (track == nullptr) {
        return;
    }
    forEachStartingIn(*track, TimeRange::everything(),
                      [&](const Span& span, std::size_t, std::size_t) {
                          if (trace.catalog.strings[span.name] == period) {
                              strip.fill({span.range(), state, Certainty::Recorded,
                                          std::string(period), "its life cycle"});
                          }
                      });
}

/// The part of the recording around the time in which no event was lost.
TimeRange watchedAround(const Trace& trace, Nanos time) {
    const auto next = std::ranges::upper_bound(trace.lost, time, {}, &TimeRange::start);
    return {next == trace.lost.begin() ? trace.events[0].time : std::prev(next)->end,
            next == trace.lost.end()
                ? std::min(trace.events[trace.events.size() - 1].time, trace.range().end)
                : next->start};
}

} // namespace

std::optional<ProcessState> stateOf(FindingKind kind) {
    switch (kind) {
    case FindingKind::AppNap:
        return ProcessState::AppNap;
    case FindingKind::BackgroundPolicy:
        return ProcessState::Background;
    case FindingKind::PriorityCapped:
        return ProcessState::Capped;
    default:
        return std::nullopt;
    }
}

std::map<ProcessId, std::vector<TimeRange>> suspensionsIn(const Trace& trace) {
    std::map<ProcessId, std::vector<TimeRange>> all;
    if (!trace.eventNames.contains(kTaskSuspended) && !trace.eventNames.contains(kTaskResumed)) {
        return all;
    }
    for (const RawEvent& event : trace.events) {
        const bool resumes = event.id() == kTaskResumed && event.arg3 == 1;
        const auto holders = resumes || event.id() == kTaskSuspended
                                 ? trace.catalog.processesWith(static_cast<Pid>(event.arg1))
                                 : std::span<const ProcessId>();
        if (holders.empty()) {
            continue;
        }
        std::vector<TimeRange>& ranges =
            all[holderOfPid(trace.catalog, trace.lifetimes, holders.front(), event.time)];
        const TimeRange watched = watchedAround(trace, event.time);
        if (!ranges.empty() && ranges.back().end >= event.time) {
            ranges.back().end = resumes ? event.time : watched.end;
        } else if (!resumes) {
            ranges.push_back({event.time, watched.end});
        } else if (ranges.empty()) {
            ranges.push_back({watched.start, event.time});
        }
    }
    return all;
}

StateStrip stateStripOf(const Trace& trace, ProcessId process, const StateEvidence& evidence) {
    StripBuilder strip;
    for (const TimeRange range : evidence.suspensions) {
        strip.fill({range, ProcessState::Suspended, Certainty::Recorded,
                    std::string(kSuspendedPeriod), "the kernel's events"});
    }
    fillWithPeriods(trace, process, kSuspendedPeriod, ProcessState::Suspended, strip);
    for (const PolicySpan& span : trace.policies[process]) {
        strip.fill(stateSpanOf(span));
    }
    // A finding has Activity Monitor's nap with the sharper edges that priorities give.
    for (const Finding* finding : evidence.findings) {
        if (const std::optional<ProcessState> state = stateOf(finding->kind)) {
            const bool isRecorded = finding->certainty == Certainty::Recorded;
            if (!isRecorded || !policyIsKnown(trace, process, finding->range)) {
                strip.fill({finding->range, *state, finding->certainty,
                            std::string(headingOf(finding->kind)),
                            isRecorded ? "Activity Monitor" : "its threads' priorities"});
            }
        }
    }
    if (evidence.platform == Platform::AppleDevice) {
        // On a Mac this period only says that another app is in front.
        fillWithPeriods(trace, process, "Background", ProcessState::Background, strip);
    }
    for (const TimeRange range : recordedAwake(trace, process)) {
        strip.fill(
            {range, ProcessState::Normal, Certainty::Recorded, "Not napping", "Activity Monitor"});
    }
    for (const TimeRange range : evidence.platform == Platform::Linux ? std::span<const TimeRange>()
                                                                      : evidence.unrestricted) {
        strip.fill({range, ProcessState::Normal, Certainty::Inferred, "Normal",
                    "its threads' priorities"});
    }
    return strip.finish();
}

bool isEver(const StateStrip& strip, ProcessState state) {
    return std::ranges::find(strip, state, &StateSpan::state) != strip.end();
}

bool isEverRestricted(const StateStrip& strip) {
    return std::ranges::any_of(
        strip, [](const StateSpan& span) { return span.state != ProcessState::Normal; });
}

} // namespace corelane
