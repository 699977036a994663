#include "app/cli/table_commands.h"

#include "app/cli/table_output.h"
#include "app/cli/terminal.h"
#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/reports/event_list.h"
#include "core/analysis/reports/explanation.h"
#include "core/analysis/reports/intervals.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/transitions/before_and_after.h"
#include "core/base/text.h"
#include "core/query/table_grid.h"

namespace corelane::cli {
namespace {

constexpr std::size_t kUsualEvents = 1000;

using MakeTables =
    std::function<std::vector<Output>(const Trace&, const Selection&, const OutputFlags&)>;

using DemandOf = std::function<TableDemand()>;

Command addCommand(CLI::App& app, std::string_view name, std::string_view description,
                   MakeTables make, bool listsAllRows, DemandOf demand = TableDemand::none) {
    struct Flags {
        InputFlags input;
        OutputFlags output;
    };
    const auto flags = std::make_shared<Flags>();
    CLI::App* command = app.add_subcommand(std::string(name), std::string(description));
    flags->input.addTo(*command);
    flags->output.addTo(*command, listsAllRows);
    return {command, [flags, make = std::move(make), demand = std::move(demand)] {
                const auto [trace, selection] = flags->input.load(demand());
                flags->output.print(*trace, make(*trace, selection, flags->output));
                return ExitStatus::Done;
            }};
}

Command addCommand(CLI::App& app, std::string_view name, std::string_view description,
                   std::function<Report(const Trace&, const Selection&)> make,
                   DemandOf demand = TableDemand::none) {
    return addCommand(
        app, name, description,
        [make = std::move(make)](const Trace& trace, const Selection& selection,
                                 const OutputFlags& output) {
            return output.arrange(make(trace, selection));
        },
        false, std::move(demand));
}

Command addTopCommand(CLI::App& app) {
    struct Options {
        std::string by = "function";
        bool kernel = false;
    };
    const auto options = std::make_shared<Options>();
    Command command =
        addCommand(app, "top", "The hottest functions or modules",
                   [options](const Trace& trace, const Selection& selection) {
                       return Report{hotFunctions(trace, selection,
                                                  {options->by == "module", options->kernel})};
                   });
    command.flags->add_option("--by", options->by, "What to count by (default: function)")
        ->check(CLI::IsMember({"function", "module"}));
    command.flags->add_flag("--kernel", options->kernel, "Only the kernel");
    return command;
}

Command addIntervalsCommand(CLI::App& app) {
    const auto name = std::make_shared<std::string>();
    Command command = addCommand(
        app, "intervals", "Statistics of signposts, or of any table's intervals",
        [name](const Trace& trace, const Selection& selection) {
            if (name->empty()) {
                return signpostsReport(trace, selection);
            }
            const DataTable* table = findRecordedTable(trace, *name);
            if (table == nullptr) {
                throw InputError("The input has no table " + quoteExcerpt(*name) +
                                 ". `corelane-cli tables` lists those that it has.");
            }
            return intervalsReport(tableIntervals(trace, selection, *table));
        },
        [name] { return TableDemand::namedIn(*name); });
    command.flags->add_option("--table", *name, "This table's rows, by their label")
        ->type_name("NAME");
    return command;
}

/// The hung thread, or else the main thread, over the time of a finding that `diagnose` lists.
Selection selectFinding(const Trace& trace, Selection selection, std::size_t number) {
    const std::vector<Finding> findings = diagnose(trace, selection).findings;
    if (number > findings.size()) {
        throw InputError("There is no such finding: `diagnose` lists " +
                         countOf(findings.size(), "finding") + ".");
    }
    const Finding& finding = findings[number - 1];
    selection.range = finding.range;
    selection.process = finding.process;
    if (finding.thread && selection.threads.empty()) {
        selection.threads = {finding.thread};
    }
    return selection;
}

Command addExplainCommand(CLI::App& app) {
    const auto finding = std::make_shared<std::size_t>();
    const auto make = [finding](const Trace& trace, const Selection& given,
                                const OutputFlags& output) {
        Selection selection = *finding > 0 ? selectFinding(trace, given, *finding) : given;
        if (!selection.process && selection.threads.empty()) {
            selection.process = mainProcess(trace, summarize(trace, {}));
        }
        if (!threadToExplain(trace, selection)) {
            throw UsageError(
                "Say which thread to explain, with --tid. `corelane-cli states` lists them.");
        }
        Report report = explainReport(trace, selection);
        // People want the ranking first, and programs the pieces.
        if (!output.isText()) {
            std::swap(report.front(), report.back());
        }
        return output.arrange(std::move(report));
    };
    Command command =
        addCommand(app, "explain", "What held a thread up: its critical path", make, false);
    command.flags
        ->add_option("--finding", *finding, "The stretch of the Nth finding of diagnose, from 1")
        ->type_name("N")
        ->check(CLI::PositiveNumber);
    return command;
}

Command addTransitionsCommand(CLI::App& app) {
    const auto number = std::make_shared<std::size_t>();
    Command command =
        addCommand(app, "transitions", "Each change of a process's or the machine's state",
                   [number](const Trace& trace, const Selection& selection) {
                       const std::vector<Transition> all =
                           selectedTransitions(trace, stateHistoryOf(trace), selection);
                       if (*number > all.size()) {
                           throw InputError("There is no such transition: the selection has " +
                                            countOf(all.size(), "transition") + ".");
                       }

                       if (*number == 0) {
                           return Report{transitionTable(trace, all)};
                       }
                       Report report = beforeAndAfter(borrowed(trace), all[*number - 1]);
                       if (report.back().rows.empty() && !report.back().caption.empty()) {
                           report.front().caption += ". " + report.back().caption;
                       }
                       return report;
                   });
    command.flags->add_option("--show", *number, "Before beside after, for the Nth of the list")
        ->type_name("N")
        ->check(CLI::PositiveNumber);
    return command;
}

Command addEventsCommand(CLI::App& app) {
    struct Options {
        std::string filter;
        std::size_t limit = kUsualEvents;
    };
    const auto options = std::make_shared<Options>();
    const auto make = [options](const Trace& trace, const Selection& selection,
                                const OutputFlags& output) {
        EventList events(trace, selection, options->filter, Progress());
        if (const std::optional<RowOrder> order = output.orderOf(EventList::columns())) {
            events.sort(*order, Progress());
        }
        if (events.size() > options->limit) {
            printNote("Only the first " + formatCount(options->limit) + " of " +
                      countOf(events.size(), "event") + " are listed; see --limit.");
        }
        const RowSource rows{EventList::columns(), std::min(events.size(), options->limit),
                             [events](std::size_t row) {
                                 return events.row(row);
                             }};
        return std::vector<Output>{{"rows", "Events", rows, events.caption()}};
    };
    Command command = addCommand(app, "events", "The raw kernel events", make, true);
    command.flags
        ->add_option("--filter", options->filter,
                     "Words of a name, thread or process, or a 0x… number")
        ->type_name("TEXT");
    command.flags->add_option("--limit", options->limit, "The most to list (default: 1000)")
        ->type_name("N")
        ->check(CLI::PositiveNumber);
    return command;
}

} // namespace

std::vector<Command> addTableCommands(CLI::App& app) {
    std::vector<Command> commands;
    commands.push_back(addTopCommand(app));
    for (const ReportKind& kind : reportKinds()) {
        if (!kind.command.empty()) {
            commands.push_back(addCommand(app, kind.command, kind.description, kind.make));
        }
    }
    commands.push_back(addIntervalsCommand(app));
    commands.push_back(addExplainCommand(app));
    commands.push_back(addTransitionsCommand(app));
    commands.push_back(addEventsCommand(app));
    return commands;
}

} // namespace corelane::cli
