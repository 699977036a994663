#include "core/analysis/findings/policy_episodes.h"

#include "core/analysis/overview/platform.h"

namespace corelane {
namespace {

constexpr Nanos kLongestPolicyLift = 100ms;

std::optional<Restriction> restrictionOf(const Policy& policy, bool knowsAdaptive) {
    if (policy.napping) {
        return Restriction::Nap;
    }
    // These two clamps set the background bit as well.
    if (policy.clamp == QosClamp::Background || policy.clamp == QosClamp::Maintenance) {
        return Restriction::Clamp;
    }
    if (policy.background) {
        return policy.adaptive && knowsAdaptive ? Restriction::AdaptiveDaemon
                                                : Restriction::Background;
    }
    return policy.clamp == QosClamp::None ? std::nullopt : std::optional(Restriction::Clamp);
}

} // namespace

bool marksAdaptiveDaemons(const Trace& trace) {
    constexpr std::uint64_t kFirstWithAnotherMeaning = 26;
    return majorVersionOf(trace.info) < kFirstWithAnotherMeaning;
}

std::vector<PolicyEpisode> policyEpisodes(const Trace& trace, ProcessId process, Restriction kind) {
    const bool knowsAdaptive = marksAdaptiveDaemons(trace);
    std::vector<PolicyEpisode> episodes;
    std::optional<Nanos> previousEnd;
    for (const PolicySpan& span : trace.policies[process]) {
        const bool follows = std::exchange(previousEnd, span.range.end) == span.range.start;
        if (restrictionOf(span.policy, knowsAdaptive) != kind) {
            continue;
        }
        if (!episodes.empty() &&
            span.range.start - episodes.back().range.end < kLongestPolicyLift) {
            PolicyEpisode& episode = episodes.back();
            episode.lifts += follows && span.range.start > episode.range.end ? 1 : 0;
            episode.range.end = span.range.end;
        } else {
            episodes.push_back({span.range, span, 0, follows || span.requestedOnly});
        }
    }
    return episodes;
}

bool policyIsKnown(const Trace& trace, ProcessId process, TimeRange range) {
    constexpr double kNearlyAllKnown = 0.9;
    Nanos known = 0ns;
    for (const PolicySpan& span : trace.policies[process]) {
        known += span.requestedOnly ? 0ns : span.range.clippedTo(range).length();
    }
    return ratio(known, range.length()) >= kNearlyAllKnown;
}

} // namespace corelane
