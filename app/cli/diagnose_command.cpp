#include "app/cli/command.h"
#include "app/cli/json.h"
#include "app/cli/terminal.h"
#include "core/analysis/diagnosis.h"
#include "core/analysis/findings/blind_spots.h"
#include "core/base/text.h"

namespace corelane::cli {
namespace {

struct DiagnoseFlags {
    InputFlags input;
    bool json = false;
    bool all = false;
    std::string failOn;
};

std::vector<std::string> kindsIn(std::string list) {
    std::ranges::replace(list, ',', ' ');
    const std::vector<std::string_view> words = splitWords(list);
    return {words.begin(), words.end()};
}

std::string knownKinds() {
    return join({kFindingKindNames.begin(), kFindingKindNames.end()}, ", ");
}

/// A kind that is never reported would make a CI check that cannot fail.
std::string checkKinds(const std::string& list) {
    for (const std::string& kind : kindsIn(list)) {
        if (std::ranges::find(kFindingKindNames, kind) == kFindingKindNames.end()) {
            return quoteExcerpt(kind) + " is not among the kinds that are checked: " + knownKinds();
        }
    }
    return kindsIn(list).empty() ? "name at least one kind: " + knownKinds() : "";
}

std::string textOf(const Advice& advice) {
    return advice.code.empty() ? advice.text : advice.text + "\n" + advice.code;
}

Json toJson(const Trace& trace, const Finding& finding) {
    std::vector<std::string> evidence;
    std::ranges::transform(finding.evidence, std::back_inserter(evidence), &Evidence::text);
    std::vector<std::string> advice;
    std::ranges::transform(finding.advice, std::back_inserter(advice), textOf);
    return {{"kind", nameOf(finding.kind)},
            {"certainty", nameOf(finding.certainty)},
            {"pid", numberOf(trace.catalog[finding.process].pid)},
            {"start_ns", finding.range.start.count()},
            {"end_ns", finding.range.end.count()},
            {"cost_ns", orNull(finding.cost)},
            {"title", finding.title},
            {"effect", orNull(finding.effect)},
            {"evidence", evidence},
            {"ruled_out", finding.ruledOut},
            {"also_possible", finding.alsoPossible},
            {"advice", join(advice, "\n")}};
}

Json toJson(const Trace& trace, const Diagnosis& diagnosis) {
    Json json = jsonAbout(trace, {{"findings", Json::array()},
                                  {"more_findings", diagnosis.minor.size()},
                                  {"not_checked", Json::array()}});
    for (const Finding& finding : diagnosis.findings) {
        json["findings"].push_back(toJson(trace, finding));
    }
    for (const NotChecked& gap : diagnosis.notChecked) {
        json["not_checked"].push_back(
            {{"kind", gap.kind}, {"reason", gap.reason}, {"how_to_record", gap.howToRecord.code}});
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
              << "  " << nameOf(finding.kind) << ", " << nameOf(finding.certainty) << " · pid "
              << numberOf(trace.catalog[finding.process].pid) << " · " << formatRange(finding.range)
              << '\n';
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

void printText(const Trace& trace, const Diagnosis& diagnosis) {
    std::cout << (trace.simulated ? "Simulated recording\n\n" : "");
    if (diagnosis.findings.empty()) {
        std::cout << describeNoFindings(diagnosis) << '\n';
    }
    for (const Finding& finding : diagnosis.findings) {
        std::cout << (&finding == &diagnosis.findings.front() ? "" : "\n");
        printFinding(trace, finding);
    }
    if (!diagnosis.minor.empty()) {
        std::cout << '\n'
                  << countOf(diagnosis.minor.size(), "minor finding") << " not shown; see --all.\n";
    }
    std::cout << (diagnosis.notChecked.empty() ? "" : "\nNot checked\n");
    for (const NotChecked& gap : groupedByAdvice(diagnosis.notChecked)) {
        printAdvice("  - ", {"[" + gap.subject + "] " + gap.reason + " " + gap.howToRecord.text,
                             gap.howToRecord.code});
    }
}

ExitStatus run(const DiagnoseFlags& flags) {
    const auto [trace, selection] = flags.input.load();
    Diagnosis diagnosis = diagnose(*trace, selection);
    if (flags.all) {
        std::ranges::move(std::exchange(diagnosis.minor, {}),
                          std::back_inserter(diagnosis.findings));
    }
    if (flags.json) {
        print(toJson(*trace, diagnosis));
    } else {
        printText(*trace, diagnosis);
    }
    const std::vector<std::string> failing = kindsIn(flags.failOn);
    const bool matched =
        std::ranges::any_of(diagnosis.findings, [&failing](const Finding& finding) {
            return std::ranges::find(failing, nameOf(finding.kind)) != failing.end();
        });
    return matched ? ExitStatus::FindingMatched : ExitStatus::Done;
}

} // namespace

Command addDiagnoseCommand(CLI::App& app) {
    const auto flags = std::make_shared<DiagnoseFlags>();
    CLI::App* command = app.add_subcommand("diagnose", "Why a process slowed down, and the fix");
    flags->input.addTo(*command);
    command->add_flag("--all", flags->all, "List the findings of every process, however small");
    command->add_option("--fail-on", flags->failOn, "Exit with 3 on a finding of: " + knownKinds())
        ->type_name("KIND,…")
        ->check(checkKinds);
    command->add_flag("--json", flags->json, "Print JSON");
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
