#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/load/save.h"

#include <iostream>

namespace corelane::cli {
namespace {

struct SaveFlags {
    InputFlags input;
    std::string output;
    bool anonymise = false;
};

ExitStatus run(const SaveFlags& flags) {
    const InputFlags::Loaded loaded = flags.input.load(TableDemand::all());
    if (loaded.selection != Selection()) {
        printNote("Every process, core and moment is saved. Flags that select do not narrow the "
                  "file.");
    }
    SaveRequest request{*loaded.trace, flags.input.paths(), flags.input.options(), flags.anonymise};
    request.onlyThisRun = request.options.run.has_value();

    Progress progress;
    std::vector<std::string> omissions;
    showProgressDuring(progress, [&] {
        omissions = flags.output == "-" ? writeSavedFile(std::cout, request, progress)
                                        : saveTrace(flags.output, request, progress);
    });
    for (const std::string& sentence : omissions) {
        printNote(sentence);
    }
    return ExitStatus::Done;
}

} // namespace

Command addSaveCommand(CLI::App& app) {
    const auto flags = std::make_shared<SaveFlags>();
    CLI::App* command =
        app.add_subcommand("save", "Write one small file that opens at once, symbols included");
    flags->input.addTo(*command);
    command->add_option("-o,--output", flags->output, "The file to write; - is standard output")
        ->type_name("FILE.corelane")
        ->required();
    command->add_flag("--anonymise,--anonymize", flags->anonymise,
                      "Leave out paths, and the names of users and hosts");
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
