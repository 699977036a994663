#include "app/cli/table_commands.h"

#include "app/cli/table_output.h"
#include "app/cli/terminal.h"
#include "core/analysis/reports/event_list.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/reports/tool_reports.h"
#include "core/base/text.h"

namespace corelane::cli {
namespace {

constexpr std::size_t kUsualEvents = 1000;
constexpr std::size_t kAllRows = std::numeric_limits<std::size_t>::max();

using MakeReport = std::function<Report(const Trace&, const Selection&)>;

struct TableCommandFlags {
    InputFlags input;
    bool json = false;
    bool all = false;
};

Command addCommand(CLI::App& app, std::string_view name, std::string_view description,
                   MakeReport make, bool listsAllRows = false) {
    const auto flags = std::make_shared<TableCommandFlags>();
    CLI::App* command = app.add_subcommand(std::string(name), std::string(description));
    flags->input.addTo(*command);
    flags->all = listsAllRows;
    if (!listsAllRows) {
        command->add_flag("--all", flags->all, "List every row, as JSON always does");
    }
    command->add_flag("--json", flags->json, "Print JSON");
    return {command, [flags, make = std::move(make)] {
                const auto [trace, selection] = flags->input.load();
                const Report report = make(*trace, selection);
                flags->json ? printReportJson(*trace, report)
                            : printReportText(report, flags->all ? kAllRows : kUsualRows);
                return ExitStatus::Done;
            }};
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

Command addEventsCommand(CLI::App& app) {
    struct Options {
        std::string filter;
        std::size_t limit = kUsualEvents;
    };
    const auto options = std::make_shared<Options>();
    const auto make = [options](const Trace& trace, const Selection& selection) {
        const EventList events(trace, selection, options->filter, Progress());
        Table table{"rows", "Events", EventList::columns(), {}, events.caption()};
        for (std::size_t i = 0; i < std::min(events.size(), options->limit); ++i) {
            table.rows.push_back(events.row(i));
        }
        if (events.size() > options->limit) {
            printNote("Only the first " + formatCount(options->limit) + " of " +
                      countOf(events.size(), "event") + " are listed; see --limit.");
        }
        return Report{table};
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
    for (const ToolReport& report : toolReports()) {
        const ReportKind& kind = report.kind;
        commands.push_back(addCommand(app, kind.command, kind.description, kind.make));
    }
    commands.push_back(addEventsCommand(app));
    return commands;
}

} // namespace corelane::cli
