#include "app/cli/diagnose_command.h"

#include "app/cli/terminal.h"
#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/overview/overview.h"
#include "core/base/text.h"
#include "core/export/folded.h"
#include "core/record/plan.h"

#include <fmt/format.h>

namespace corelane::cli {
namespace {

std::vector<std::string> kindsIn(std::string list) {
    std::ranges::replace(list, ',', ' ');
    const std::vector<std::string_view> words = splitWords(list);
    return {words.begin(), words.end()};
}

std::string knownKinds() {
    std::vector<std::string> names;
    names.reserve(kFindingWords.size());
    for (const FindingWords& words : kFindingWords) {
        names.emplace_back(words.name);
    }
    return join(names, ", ");
}

/// A kind that is never reported would make a CI check that cannot fail.
std::string checkKinds(const std::string& list) {
    for (const std::string& kind : kindsIn(list)) {
        if (std::ranges::count(kFindingWords, kind, &FindingWords::name) == 0) {
            return quoteExcerpt(kind) + " is not among the kinds that are checked: " + knownKinds();
        }
    }
    return kindsIn(list).empty() ? "name at least one kind: " + knownKinds() : "";
}

std::string textOf(const Advice& advice) {
    return advice.code.empty() ? advice.text : advice.text + "\n" + advice.code;
}

Json pidOf(const Trace& trace, ProcessId process) {
    return process ? Json(numberOf(trace.catalog[process].pid)) : Json();
}

Json toJson(const Trace& trace, const std::vector<Statement>& overview, TimeRange selected) {
    Json json = Json::array();
    for (const auto& statement : overview) {
        const Place& place = statement.place;
        const bool isOfAll = place.range.empty() && !place.moment;
        const TimeRange range =
            isOfAll ? selected.clippedTo({0ns, trace.duration.value_or(0ns)}) : place.range;
        json.push_back({{"topic", nameOf(statement.topic)},
                        {"text", statement.text},
                        {"pid", pidOf(trace, place.process)},
                        {"start_ns", trace.duration ? Json(range.start.count()) : Json()},
                        {"end_ns", trace.duration ? Json(range.end.count()) : Json()}});
    }
    return json;
}

Json toJson(const Trace& trace, const Finding& finding) {
    std::vector<std::string> evidence;
    std::ranges::transform(finding.evidence, std::back_inserter(evidence), &Evidence::text);
    std::vector<std::string> advice;
    std::ranges::transform(finding.advice, std::back_inserter(advice), textOf);
    return {{"kind", nameOf(finding.kind)},
            {"certainty", nameOf(finding.certainty)},
            {"pid", pidOf(trace, finding.process)},
            {"start_ns", finding.range.empty() ? Json() : Json(finding.range.start.count())},
            {"end_ns", finding.range.empty() ? Json() : Json(finding.range.end.count())},
            {"cost_ns", orNull(finding.cost)},
            {"title", finding.title},
            {"effect", orNull(finding.effect)},
            {"evidence", evidence},
            {"ruled_out", finding.ruledOut},
            {"also_possible", finding.alsoPossible},
            {"advice", join(advice, "\n")},
            {"stack", orNull(foldStack(trace.catalog, finding.stack))}};
}

Json toJson(const std::vector<Absence>& absences) {
    Json json = Json::array();
    for (const Absence& absence : absences) {
        json.push_back({{"kind", nameOf(absence.kind)}, {"reason", absence.reason}});
    }
    return json;
}

Json toJson(const Trace& trace, const Diagnosis& diagnosis) {
    const Verdict& verdict = diagnosis.verdict;
    Json json = jsonAbout(trace, {{"findings", Json::array()},
                                  {"more_findings", diagnosis.minor.size()},
                                  {"checked_pid", pidOf(trace, verdict.process)},
                                  {"checked", toJson(verdict.checked)},
                                  {"not_checked", Json::array()},
                                  {"not_applicable", toJson(verdict.notApplicable)}});
    for (const Finding& finding : diagnosis.findings) {
        json["findings"].push_back(toJson(trace, finding));
    }
    for (const NotChecked& gap : verdict.notChecked) {
        json["not_checked"].push_back({{"kind", nameOf(gap.kind)},
                                       {"reason", gap.reason},
                                       {"how_to_record", gap.howToRecord.code}});
    }
    return json;
}

void printList(std::string_view title, const std::vector<std::string>& items) {
    if (!items.empty()) {
        std::cout << "\n  " << title << '\n';
    }
    for (const std::string& item : items) {
        printWrapped("  - ", item);
    }
}

void printAdvice(std::string_view lead, const Advice& advice) {
    printWrapped(lead, advice.text);
    if (!advice.code.empty()) {
        std::cout << "      " << advice.code << '\n';
    }
}

void printFinding(const Trace& trace, const Finding& finding) {
    std::cout << finding.title << '\n'
              << "  " << nameOf(finding.kind) << ", " << describeScope(trace, finding) << '\n';
    if (!finding.effect.empty()) {
        printWrapped("  ", finding.effect);
    }
    std::vector<std::string> evidence;
    std::ranges::transform(finding.evidence, std::back_inserter(evidence), &Evidence::text);
    printList("Evidence", evidence);
    printList("Ruled out", finding.ruledOut);
    printList("Also possible", finding.alsoPossible);
    std::cout << "\n  What to do\n";
    for (const Advice& advice : finding.advice) {
        printAdvice("  - ", advice);
    }
}

/// The first in full. On a terminal the others are only named; a program gets a line for each.
void printAlike(const Trace& trace, std::span<const Finding* const> findings) {
    constexpr std::size_t kMaxNamed = 30;
    printFinding(trace, *findings.front());
    const std::span<const Finding* const> others = findings.subspan(1);
    std::cout << "\n  " << formatCount(others.size())
              << " more like it; see --verbose, or --pid for one\n";
    std::vector<std::string> names;
    for (const Finding* finding : others) {
        if (!writesToTerminal()) {
            std::cout << "  - " << finding->title << ": " << nameOf(finding->kind) << ", "
                      << describeScope(trace, *finding) << '\n';
        } else if (names.size() < kMaxNamed) {
            names.push_back(finding->process ? trace.catalog.labelOf(finding->process)
                                             : finding->title);
        }
    }
    if (!names.empty()) {
        printWrapped("  - ", join(names, ", ") + (names.size() < others.size() ? ", …" : ""));
    }
}

void printFindings(const Trace& trace, std::span<const Finding> findings, bool groupsAlike) {
    constexpr std::size_t kSmallestGroup = 4;
    std::map<const Finding*, std::vector<const Finding*>> groupLedBy;
    std::set<const Finding*> grouped;
    for (const std::vector<const Finding*>& group : groupedAlike(findings)) {
        if (groupsAlike && group.size() >= kSmallestGroup) {
            groupLedBy[group.front()] = group;
            grouped.insert(group.begin() + 1, group.end());
        }
    }
    for (const Finding& finding : findings) {
        if (!grouped.contains(&finding)) {
            std::cout << (&finding == &findings.front() ? "" : "\n");
            groupLedBy.contains(&finding) ? printAlike(trace, groupLedBy[&finding])
                                          : printFinding(trace, finding);
        }
    }
}

void printVerdict(const Trace& trace, const Verdict& verdict) {
    const std::string whose =
        verdict.process ? " for " + trace.catalog.labelOf(verdict.process) : "";
    if (!verdict.checked.empty()) {
        std::cout << "\nChecked" << whose << '\n';
    }
    for (const auto& [subjects, reason] : groupedByReason(verdict.checked)) {
        printWrapped("  - ", fmt::format("[{}] {}", subjects, reason));
    }
    if (!verdict.notChecked.empty()) {
        std::cout << "\nNot checked" << whose << '\n';
    }
    for (const auto& [subjects, reasons, advice] : groupedByAdvice(verdict.notChecked)) {
        printAdvice("  - ",
                    {fmt::format("[{}] {} {}", subjects, reasons, advice.text), advice.code});
        if (const std::optional<record::Suggestion> own = record::suggestionFor(advice.code)) {
            std::cout << "      or: " << own->command() << '\n';
        }
    }
}

void printText(const Trace& trace, const std::vector<Statement>& overview,
               const Diagnosis& diagnosis, const DiagnoseFlags& flags) {
    std::cout << (trace.simulated ? "Simulated recording\n\n" : "");
    std::cout << (overview.empty() ? "" : "Overview\n");
    for (const Statement& statement : overview) {
        printWrapped("  - ", statement.text);
    }
    std::cout << (overview.empty() ? "" : "\n");
    if (diagnosis.findings.empty()) {
        printWrapped("", describeNoFindings(trace, diagnosis, diagnosis.verdict));
    }
    printFindings(trace, diagnosis.findings, (flags.all || flags.groupsAlike) && !flags.isVerbose);
    if (!diagnosis.minor.empty()) {
        std::cout << '\n'
                  << countOf(diagnosis.minor.size(), "minor finding") << " not shown; see --all.\n";
    }
    if (flags.checks || flags.all || (overview.empty() && diagnosis.findings.empty())) {
        printVerdict(trace, diagnosis.verdict);
    } else if (const std::string line = describeInOneLine(diagnosis.verdict); !line.empty()) {
        std::cout << '\n';
        printWrapped("", line + " See --checks.");
    }
}

/// A check that passes must not be taken for more than it is.
void noteWhyItPassed(const std::vector<std::string>& failing, const Diagnosis& diagnosis) {
    for (const std::string& kind : failing) {
        const auto isOfKind = [&kind](const auto& item) {
            return nameOf(item.kind) == kind;
        };
        if (const auto minor = std::ranges::count_if(diagnosis.minor, isOfKind); minor > 0) {
            printNote(fmt::format("--fail-on {} passed only because it leaves out {}. Add --all or "
                                  "--pid to count minor findings.",
                                  kind,
                                  countOf(static_cast<std::uint64_t>(minor), "minor finding")));
        } else if (std::ranges::any_of(diagnosis.verdict.notChecked, isOfKind)) {
            printNote(
                fmt::format("--fail-on {} passed, but this recording cannot rule it out.", kind));
        }
    }
}

} // namespace

ExitStatus printDiagnosis(const Trace& trace, const Selection& selection,
                          const DiagnoseFlags& flags, const Json& more) {
    const Diagnosis diagnosis = diagnose(trace, selection, {.listsMinor = flags.all});
    const std::vector<Statement> overview = overviewOf(trace, selection);
    if (flags.json) {
        Json json = toJson(trace, diagnosis);
        json["overview"] = toJson(trace, overview, selection.range);
        json.update(more);
        print(json);
    } else {
        printText(trace, overview, diagnosis, flags);
    }
    const std::vector<std::string> failing = kindsIn(flags.failOn);
    const bool matched =
        std::ranges::any_of(diagnosis.findings, [&failing](const Finding& finding) {
            return std::ranges::find(failing, nameOf(finding.kind)) != failing.end();
        });
    if (!matched) {
        noteWhyItPassed(failing, diagnosis);
    }
    return matched ? ExitStatus::GateFailed : ExitStatus::Done;
}

void DiagnoseFlags::addTo(CLI::App& command) {
    command.add_flag("--all", all, "List the findings of every process, however small");
    command.add_flag("--checks", checks, "Say what was checked, and how to record the rest");
    command.add_option("--fail-on", failOn, "Exit with 3 on a finding of: " + knownKinds())
        ->type_name("KIND,…")
        ->check(checkKinds);
    command.add_flag("--json", json, "Print JSON");
}

Command addDiagnoseCommand(CLI::App& app) {
    const auto input = std::make_shared<InputFlags>();
    const auto flags = std::make_shared<DiagnoseFlags>();
    CLI::App* command = app.add_subcommand("diagnose", "Why a process slowed down, and the fix");
    input->addTo(*command);
    flags->addTo(*command);
    return {command, [input, flags] {
                const auto [trace, selection] = input->load();
                flags->isVerbose = input->isVerbose();
                return printDiagnosis(*trace, selection, *flags);
            }};
}

} // namespace corelane::cli
