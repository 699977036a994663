#include "app/cli/before_flags.h"
#include "app/cli/table_output.h"
#include "app/cli/terminal.h"
#include "core/analysis/checks/check.h"
#include "core/analysis/checks/conditions.h"
#include "core/base/output_file.h"
#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/export/junit.h"
#include "core/load/input_guard.h"
#include "core/query/sql/sql.h"

#include <iostream>

namespace corelane::cli {
namespace {

using RuleOutcome = RuleResult::Outcome;
using PathNames = std::vector<std::string>;

struct CheckFlags {
    InputFlags input;
    BeforeFlags before;
    OutputFlags output;
    std::vector<std::string> limits;
    std::vector<int> runs;
    std::vector<int> runsBefore;
    bool takesAllRuns = false;
    bool isEachARun = false;
    std::string junit;

    bool hasSideBefore() const { return before.areGiven() || !runsBefore.empty(); }
};

/// Calls `load(paths, run)` for each run of a side. It gives the side that it has loaded.
template <class Load>
std::vector<Side> loadRuns(const CheckFlags& flags, const PathNames& paths,
                           const std::vector<int>& listed, std::optional<int> one, Load load) {
    std::vector<PathNames> recordings{paths};
    if (flags.isEachARun) {
        recordings.clear();
        std::ranges::transform(paths, std::back_inserter(recordings),
                               [](const std::string& path) { return PathNames{path}; });
    }
    std::vector<Side> sides;
    for (const PathNames& recording : recordings) {
        const auto add = [&](std::optional<int> run) {
            Side& side = sides.emplace_back(load(recording, run));
            side.name =
                nameOfSide(*side.trace, flags.isEachARun ? printable(recording.front()) : "");
            return side.trace;
        };
        const std::shared_ptr<const Trace> first = add(listed.empty() ? one : listed.front());
        const std::vector<int>& wanted =
            listed.empty() && !one && flags.takesAllRuns ? first->runs : listed;
        for (const int run : std::set(wanted.begin(), wanted.end())) {
            if (run != first->run) {
                add(run);
            }
        }
    }
    return sides;
}

std::pair<std::vector<Side>, std::vector<Side>> loadSides(const CheckFlags& flags,
                                                          const TableDemand& tables) {
    const std::vector<std::filesystem::path> inputs = flags.input.paths();
    const PathNames paths(inputs.begin(), inputs.end());
    const bool readsTwice =
        flags.runs.size() > 1 || flags.takesAllRuns ||
        (flags.before.paths().empty() && (flags.before.run() || !flags.runsBefore.empty()));
    if (readsTwice && !std::ranges::all_of(inputs, canBeReadAgain)) {
        throw InputError("Standard input cannot be read twice. Save it to a file first.");
    }
    const std::vector<Side> after =
        loadRuns(flags, paths, flags.runs, flags.input.run(),
                 [&](const PathNames& recording, std::optional<int> run) {
                     const auto [trace, selection] =
                         flags.input.loadInstead(recording, run, tables);
                     return Side{trace, aboutTheTarget(*trace, selection)};
                 });
    std::vector<Side> before;
    if (!flags.before.paths().empty() || flags.before.run() || !flags.runsBefore.empty()) {
        before = loadRuns(flags, flags.before.paths().empty() ? paths : flags.before.paths(),
                          flags.runsBefore, flags.before.run(),
                          [&](const PathNames& recording, std::optional<int> run) {
                              return flags.before.sideIn(
                                  flags.input.loadAnother(
                                      recording == paths ? PathNames() : recording, run, tables),
                                  after.front());
                          });
    } else if (flags.before.areGiven()) {
        std::ranges::transform(after, std::back_inserter(before), [&flags](const Side& side) {
            return flags.before.sideIn(side.trace, side);
        });
    }
    return {before, after};
}

std::string describeRuns(std::span<const Side> sides) {
    const Side& first = sides.front();
    const Selection& selection = first.selection;
    const std::string who = joinWithDots(
        {describeProcess(*first.trace, selection), describeThreads(*first.trace, selection)});
    return joinWithDots(
        {sides.size() > 1 ? "the mean of " + countOf(sides.size(), "run") : first.name,
         who.empty() ? "all processes" : who,
         selection.hasRange() ? formatRange(selection.range.clippedTo(first.trace->range())) : ""});
}

Table resultTable(const std::vector<RuleResult>& results) {
    const auto cellOf = [](const std::optional<Quantity>& quantity) {
        return quantity ? quantity->cell() : Cell();
    };
    Table table{"rows",
                "",
                {{"number", ""},
                 {"rule", "Rule"},
                 {"before", "Before"},
                 {"after", "After"},
                 {"allowed", "Allowed"},
                 {"margin", "Margin"},
                 {"unit", ""},
                 {"outcome", "Outcome"}}};
    for (const RuleResult& result : results) {
        table.rows.push_back({{std::ssize(table.rows) + 1, result.rule.text, cellOf(result.before),
                               cellOf(result.after), cellOf(result.allowed), cellOf(result.margin),
                               textOrNothing(result.after ? nameOf(result.after->dimension) : ""),
                               std::string(nameOf(result.outcome))}});
    }
    return table;
}

const RuleResult& resultIn(const Table::Row& row, const std::vector<RuleResult>& results) {
    return results[static_cast<std::size_t>(std::get<std::int64_t>(row.cells.front())) - 1];
}

Json rowsJson(const RowSource& rows, const std::vector<RuleResult>& results) {
    Json all = Json::array();
    for (std::size_t i = 0; i < rows.rows; ++i) {
        const Table::Row row = rows.row(i);
        const RuleResult& result = resultIn(row, results);
        Json json;
        for (std::size_t column = 0; column < rows.columns.size(); ++column) {
            json[rows.columns[column].key] = jsonOf(row.cells[column]);
        }
        json.update({{"passed", result.outcome == RuleOutcome::Passed},
                     {"reason", orNull(result.reason)},
                     {"functions", Json::array()}});
        for (const FunctionGrowth& function : result.functions) {
            json["functions"].push_back(
                {{"name", function.name},
                 {"before", function.before ? Json(*function.before) : Json()},
                 {"after", function.after},
                 {"unit", nameOf(function.unit)}});
        }
        all.push_back(json);
    }
    return all;
}

void printResult(const RuleResult& result) {
    constexpr std::array kLeads{"passed        ", "BROKEN        ", "NOT MEASURED  "};
    std::cout << kLeads[indexOf(result.outcome)] << result.rule.text << '\n';
    for (const std::string& sentence : {describeFigures(result), result.reason}) {
        if (!sentence.empty()) {
            printWrapped("    ", sentence);
        }
    }
    if (!result.functions.empty()) {
        std::cout << (result.before ? "    Grew most, by their own weight:\n"
                                    : "    Heaviest, by their own weight:\n");
    }
    for (const FunctionGrowth& function : result.functions) {
        printWrapped("    - ", function.text());
    }
}

std::vector<Rule> rulesOf(const CheckFlags& flags) {
    std::vector<Rule> rules;
    for (const std::string& text : flags.limits) {
        try {
            rules.push_back(parseRule(text));
        } catch (const RuleError& error) {
            throw UsageError(error.what());
        }
        if (rules.back().isRelative && !flags.hasSideBefore()) {
            throw UsageError(quoteExcerpt(text) +
                             " is against a side before. Give one, with --before or --before-run.");
        }
    }
    return rules;
}

ExitStatus run(const CheckFlags& flags) {
    const std::vector<Rule> rules = rulesOf(flags);
    if (!flags.junit.empty()) {
        refuseToOverwriteInput(flags.junit,
                               joined(flags.input.paths(),
                                      {flags.before.paths().begin(), flags.before.paths().end()}));
    }
    std::string queries;
    for (const Rule& rule : rules) {
        queries += rule.subject == Rule::Subject::Sql ? rule.name + ' ' : "";
    }
    const auto [before, after] = loadSides(flags, TableDemand::namedIn(queries));
    std::vector<RuleResult> results;
    try {
        for (const Rule& rule : rules) {
            results.push_back(checkRule(rule, before, after));
        }
    } catch (const QueryError& error) {
        throw UsageError(error.what());
    }
    const std::vector<std::string> conditions = describeConditions(before, after);
    if (!flags.junit.empty()) {
        replaceFile(flags.junit, [&](std::ostream& out) { writeJunit(out, results, conditions); });
    }

    const std::vector<Output> tables = flags.output.arrange({resultTable(results)});
    const RowSource& rows = tables.front().rows;
    if (flags.output.isJson()) {
        print(jsonAbout(*after.front().trace,
                        {{"side_before", before.empty() ? Json() : Json(describeRuns(before))},
                         {"side_after", describeRuns(after)},
                         {"conditions", conditions},
                         {"rows", rowsJson(rows, results)}}));
    } else if (flags.output.isText()) {
        std::cout << (before.empty() ? "Of " : "Before: " + describeRuns(before) + "\nAfter:  ")
                  << describeRuns(after) << "\n\n";
        for (std::size_t i = 0; i < rows.rows; ++i) {
            printResult(resultIn(rows.row(i), results));
        }
        std::cout << (conditions.empty() ? "" : "\nOther than the code\n");
        for (const std::string& sentence : conditions) {
            printWrapped("  - ", sentence);
        }
    } else {
        flags.output.print(*after.front().trace, tables);
    }

    ExitStatus status = ExitStatus::Done;
    for (const RuleResult& result : results) {
        if (result.outcome == RuleOutcome::NotMeasured) {
            std::cerr << "error: " << quoteExcerpt(result.rule.text) << " cannot be measured. "
                      << result.reason << '\n';
            status = ExitStatus::BadInput;
        } else if (result.outcome == RuleOutcome::Broken && status == ExitStatus::Done) {
            status = ExitStatus::GateFailed;
        }
    }
    return status;
}

} // namespace

Command addCheckCommand(CLI::App& app) {
    const auto flags = std::make_shared<CheckFlags>();
    CLI::App* command =
        app.add_subcommand("check", "Fail a build that got slower, or is over a limit");
    flags->input.addTo(*command);
    command
        ->add_option("--limit", flags->limits,
                     "A rule such as 'cpu<=+10%' or 'launch<=400ms'; repeatable")
        ->type_name("RULE")
        ->required();
    command->add_option("--junit", flags->junit, "Also write the results as JUnit XML")
        ->type_name("FILE");
    CLI::App* before = flags->before.addTo(*command);
    const auto addRuns = [](CLI::App& group, const char* name, std::vector<int>& runs,
                            const char* help, const char* single) {
        group.add_option(name, runs, help)
            ->type_name("N,…")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->excludes(single);
    };
    addRuns(*command, "--runs", flags->runs, "Take the mean of these runs", "--run");
    addRuns(*before, "--before-runs", flags->runsBefore, "The same for the side before",
            "--before-run");
    command->add_flag("--all-runs", flags->takesAllRuns,
                      "Take the mean of all the runs of each recording");
    command->add_flag(
        "--each", flags->isEachARun,
        "Each INPUT and each --before is a recording of its own, and a run of its side");
    flags->output.addTo(*command, true);
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
