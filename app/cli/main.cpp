#include "app/cli/command.h"
#include "app/cli/compare_command.h"
#include "app/cli/export_command.h"
#include "app/cli/table_commands.h"
#include "app/cli/table_output.h"
#include "core/base/error.h"

#include <iostream>

namespace corelane::cli {
namespace {

ExitStatus run(int argc, char** argv) {
    CLI::App app("Explains Apple performance traces.", "corelane-cli");
    app.set_version_flag("--version", "corelane-cli " CORELANE_VERSION);
    app.require_subcommand(0, 1);
    // The recorded program's arguments are kept from CLI11, which would split one such as "[a,b]".
    char** const end = argv + argc;
    char** const dashes = argc > 1 && std::string_view(argv[1]) == "record"
                              ? std::find(argv, end, std::string_view("--"))
                              : end;
    std::vector<Command> commands{addRecordCommand(app, {dashes == end ? end : dashes + 1, end}),
                                  addSummaryCommand(app), addDiagnoseCommand(app)};
    std::ranges::move(addTableCommands(app), std::back_inserter(commands));
    commands.push_back(addTablesCommand(app));
    commands.push_back(addSqlCommand(app));
    commands.push_back(addFoldCommand(app));
    commands.push_back(addCompareCommand(app));
    commands.push_back(addCheckCommand(app));
    commands.push_back(addReportCommand(app));
    commands.push_back(addExportCommand(app));
    commands.push_back(addSaveCommand(app));
    commands.push_back(addDemoCommand(app));
    commands.push_back(addDescribeCommand(app));
    try {
        app.parse(static_cast<int>(dashes - argv), argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitStatus::Done : ExitStatus::WrongUsage;
    }
    for (const Command& command : commands) {
        if (command.flags->parsed()) {
            const ExitStatus status = command.run();
            if (!std::cout.flush()) {
                throw OutputError("standard output", "cannot be written");
            }
            return status;
        }
    }
    std::cerr << app.help();
    return ExitStatus::WrongUsage;
}

} // namespace
} // namespace corelane::cli

int main(int argc, char** argv) {
    using corelane::cli::ExitStatus;
    try {
        return static_cast<int>(corelane::cli::run(argc, argv));
    } catch (const std::bad_alloc&) {
        std::cerr << "error: out of memory\n";
    } catch (const corelane::cli::UsageError& error) {
        std::cerr << "error: " << error.what() << '\n';
        return static_cast<int>(ExitStatus::WrongUsage);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
    }
    return static_cast<int>(ExitStatus::BadInput);
}
