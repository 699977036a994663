#include "core/analysis/findings/verdict.h"

#include "core/analysis/findings/coverage.h"
#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/findings/nap_signature.h"
#include "core/analysis/overview/memory.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// One way for a detector to see its kind: all of these, for at least so long.
struct Method {
    std::vector<Need> needs;
    Nanos shortest = 1ns;
};

enum class Scope : std::uint8_t { Anywhere, Apple, Mac, UnlikeCores };

struct Requirement {
    FindingKind kind;
    Scope scope;
    /// The first is the one to recommend.
    std::vector<Method> methods;
};

const std::vector<Requirement>& requirements() {
    using enum Need;
    using enum FindingKind;
    constexpr Nanos kFall = kShortestBefore + kShortestEpisode;
    static const std::vector<Requirement> all{
        {AppNap, Scope::Mac, {{{Priorities}, kFall}, {{NapRecord}}}},
        {BackgroundPolicy, Scope::Apple, {{{Priorities}, kFall}, {{Policy}}}},
        {PriorityCapped, Scope::Apple, {{{Priorities}, kShortestEpisode}}},
        {BackgroundQos, Scope::Apple, {{{Priorities}, kShortestEpisode}}},
        {Thermal,
         Scope::Anywhere,
         {{{ThermalStates, ThreadStates}, kShortestEpisode},
          {{ThermalStates, TaskCpu}},
          {{NominalHeat}}}},
        {Contention, Scope::Anywhere, {{{Preemptions}, kShortestEpisode}}},
        {CpuDrop, Scope::Anywhere, {{{ThreadStates}, kFall}}},
        {ECoreBound, Scope::UnlikeCores, {{{CoreKinds}, kShortestEpisode}}},
        {Wakeups, Scope::Anywhere, {{{ThreadStates}, 2s}, {{TaskWakeups}, 2s}}},
        {LockWait, Scope::Anywhere, {{{ThreadStates, Calls}, 100ms}}},
        {Hang, Scope::Apple, {{{Hangs}, 250ms}, {{RunLoop}, 250ms}}},
        {Deadlock, Scope::Apple, {{{LockHolders}}}},
        {PriorityInversion,
         Scope::Apple,
         {{{ThreadStates, Priorities, Calls}, 100ms}, {{LockHolders}}}},
        {ThreadExplosion, Scope::Apple, {{{WaitingStacks}}}},
        {Hitch, Scope::Apple, {{{Hitches}}}},
        {SlowLaunch, Scope::Apple, {{{LaunchPhases}}}},
        {MemoryGrowth, Scope::Apple, {{{Footprints}, kShortestGrowth}}},
        {Leak, Scope::Apple, {{{Leaks}}}},
        {CpuLimit, Scope::Apple, {{{ResourceReport}}}},
        {DiskWrites, Scope::Apple, {{{ResourceReport}}}}};
    return all;
}

/// Empty when the kind applies.
std::string whyNotApplicable(const Trace& trace, Scope scope) {
    const Platform platform = platformOf(trace);
    if (scope == Scope::Mac && platform != Platform::Mac) {
        return "Only macOS has App Nap.";
    }
    if (scope != Scope::Anywhere && platform == Platform::Linux) {
        return "Its rule is for Apple's systems, and this is Linux.";
    }
    return scope == Scope::UnlikeCores && trace.catalog.coresAreAlike
               ? "The machine's cores are all alike."
               : "";
}

/// Any method that is met will do. Otherwise the one that came nearest says what is missing.
void weigh(const Requirement& requirement, const Coverage& coverage, bool hasFindings,
           Verdict& verdict) {
    NotChecked gap{requirement.kind, {}, {}};
    std::optional<std::size_t> nearest;
    std::string suspicion;
    for (const Method& method : requirement.methods) {
        std::vector<Covered> parts;
        std::vector<std::string> sources;
        for (const Need need : method.needs) {
            sources.emplace_back(parts.emplace_back(coverage.of(need)).what);
            suspicion = suspicion.empty() ? parts.back().suspicion : suspicion;
        }
        const auto least = std::ranges::min_element(parts, {}, &Covered::length);
        if (least->length >= method.shortest) {
            verdict.checked.push_back(
                {requirement.kind,
                 fmt::format("Not found in {} of {}{}.", formatDuration(least->length),
                             join(sources, " and "),
                             hasFindings ? ", apart from what the findings explain" : "")});
            return;
        }
        const auto met = static_cast<std::size_t>(least->length > 0ns ? std::ssize(parts)
                                                                      : least - parts.begin());
        if (met > nearest) {
            nearest = met;
            std::tie(gap.reason, gap.howToRecord) =
                least->length > 0ns ? coverage.explainShortage(*least, method.shortest)
                                    : std::pair(least->whyNone, least->howToRecord);
        }
    }
    if (!suspicion.empty()) {
        gap.reason = suspicion + ", but the input cannot show what that cost.";
    }
    verdict.notChecked.push_back(std::move(gap));
}

void addSentence(std::string& text, const std::string& sentence) {
    text += contains(text, sentence) ? "" : (text.empty() ? "" : " ") + sentence;
}

/// What the detectors saw, but could not settle. The whole machine may have many such.
std::optional<NotChecked> doubtAbout(const Diagnosis& diagnosis, FindingKind kind,
                                     ProcessId process, TimeRange range) {
    constexpr std::size_t kMaxDoubtsShown = 3;
    std::optional<NotChecked> merged;
    std::size_t count = 0;
    for (const Doubt& doubt : diagnosis.doubts) {
        if (doubt.gap.kind == kind && (!process || doubt.process == process) &&
            doubt.range.overlaps(range) && ++count <= kMaxDoubtsShown) {
            merged = merged.value_or(doubt.gap);
            addSentence(merged->reason, doubt.gap.reason);
        }
    }
    if (count > kMaxDoubtsShown) {
        merged->reason +=
            fmt::format(" The like was seen {} more.", countOf(count - kMaxDoubtsShown, "time"));
    }
    return merged;
}

std::string describeChecks(const Trace& trace, const Diagnosis& diagnosis, const Verdict& verdict) {
    const std::string who = verdict.process ? trace.catalog.nameOf(verdict.process) : "anything";
    const auto countGeneral = [](const auto& items) {
        return std::ranges::count_if(items,
                                     [](const auto& item) { return isGeneralCause(item.kind); });
    };
    const auto checked = countGeneral(verdict.checked);
    const auto notChecked = countGeneral(verdict.notChecked);
    if (checked == 0) {
        return fmt::format("This recording cannot show whether {} was slowed: no cause could be "
                           "checked.",
                           who);
    }
    const std::string_view apart = diagnosis.minor.empty() ? "" : ", apart from minor findings";
    if (notChecked == 0) {
        return fmt::format("No slowdown was found{}{}.", verdict.process ? " in " + who : "",
                           apart);
    }
    return fmt::format("Only {} of the {} causes of a slowdown could be checked{}, and {} found{}.",
                       checked, checked + notChecked, verdict.process ? " for " + who : "",
                       checked == 1 ? "it was not" : "none of those was", apart);
}

} // namespace

Verdict verdictOn(const Trace& trace, const Diagnosis& diagnosis, ProcessId process,
                  TimeRange range) {
    Verdict verdict{process};
    const Coverage coverage(trace, process, range);
    const auto isInScope = [&](const Finding& finding) {
        return (!process || finding.process == process) && finding.isIn(range);
    };
    const bool hasFindings = std::ranges::any_of(diagnosis.findings, isInScope) ||
                             std::ranges::any_of(diagnosis.minor, isInScope);
    for (const Requirement& requirement : requirements()) {
        const FindingKind kind = requirement.kind;
        const auto isOwn = [&](const Finding& finding) {
            return finding.kind == kind && isInScope(finding);
        };
        const auto minor = static_cast<std::size_t>(std::ranges::count_if(diagnosis.minor, isOwn));
        if (std::ranges::any_of(diagnosis.findings, isOwn)) {
            continue;
        }
        if (std::string reason = whyNotApplicable(trace, requirement.scope); !reason.empty()) {
            verdict.notApplicable.push_back({kind, std::move(reason)});
        } else if (std::optional<NotChecked> doubt = doubtAbout(diagnosis, kind, process, range)) {
            verdict.notChecked.push_back(std::move(*doubt));
        } else if (minor > 0) {
            verdict.checked.push_back({kind, "It has " + countOf(minor, "minor finding") + "."});
        } else {
            weigh(requirement, coverage, hasFindings, verdict);
        }
    }
    return verdict;
}

std::string describeNoFindings(const Trace& trace, const Diagnosis& diagnosis,
                               const Verdict& verdict) {
    if (std::ranges::none_of(trace.tables, &TableInfo::used)) {
        return "Corelane reads none of the tables in this recording, so nothing was checked.";
    }
    if (!trace.duration) {
        return "The input has no timeline, so it cannot show a slowdown.";
    }
    const bool isBrief = trace.hasScheduling() && trace.scheduled.length() < 1s;
    return (isBrief ? "The recording kept only " + formatDuration(trace.scheduled.length()) +
                          " of the scheduler's events. "
                    : "") +
           describeChecks(trace, diagnosis, verdict);
}

std::string describeInOneLine(const Verdict& verdict) {
    constexpr std::size_t kMaxNamed = 4;
    // The sentence before this one counts the general causes, so the two agree.
    const auto isGeneral = [](const NotChecked& gap) {
        return isGeneralCause(gap.kind);
    };
    const bool lacksGeneral = std::ranges::any_of(verdict.notChecked, isGeneral);
    std::vector<std::string> subjects;
    for (const NotChecked& gap : verdict.notChecked) {
        if (isGeneral(gap) || !lacksGeneral) {
            subjects.emplace_back(wordsFor(gap.kind).subject);
        }
    }
    const std::size_t more = subjects.size() - std::min(subjects.size(), kMaxNamed);
    subjects.resize(subjects.size() - more);
    return subjects.empty() ? ""
                            : fmt::format("Not checked: {}{}.", join(subjects, ", "),
                                          more > 0 ? fmt::format(" and {} more", more) : "");
}

std::vector<AbsenceGroup> groupedByReason(const std::vector<Absence>& absences) {
    std::vector<AbsenceGroup> groups;
    for (const Absence& absence : absences) {
        const auto group = std::ranges::find(groups, absence.reason, &AbsenceGroup::reason);
        const std::string subject(wordsFor(absence.kind).subject);
        if (group == groups.end()) {
            groups.push_back({subject, absence.reason});
        } else {
            group->subjects += ", " + subject;
        }
    }
    return groups;
}

std::vector<NotCheckedGroup> groupedByAdvice(const std::vector<NotChecked>& gaps) {
    std::vector<NotCheckedGroup> groups;
    for (const NotChecked& gap : gaps) {
        const Advice& advice = gap.howToRecord;
        const auto group = std::ranges::find_if(groups, [&advice](const NotCheckedGroup& other) {
            return other.howToRecord.code == advice.code &&
                   (!advice.code.empty() || other.howToRecord.text == advice.text);
        });
        const std::string subject(wordsFor(gap.kind).subject);
        if (group == groups.end()) {
            groups.push_back({subject, gap.reason, advice});
        } else {
            group->subjects += ", " + subject;
            addSentence(group->reasons, gap.reason);
            addSentence(group->howToRecord.text, advice.text);
        }
    }
    return groups;
}

} // namespace corelane
