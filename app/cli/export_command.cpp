#include "app/cli/export_command.h"

#include "core/export/export.h"

#include <iostream>

namespace corelane::cli {
namespace {

struct Flags {
    InputFlags input;
    std::string format;
    std::string output;
    bool offCpu = false;
    bool wallClock = false;
};

ExitStatus run(const Flags& flags) {
    const auto [trace, selection] = flags.input.load();
    ExportRequest request{*trace, selection, usualSampleSet(*trace)};
    if (flags.offCpu || flags.wallClock) {
        request.samples = flags.offCpu ? SampleSet::Waiting : SampleSet::WallClock;
    }
    const ExportFormat& format =
        *std::ranges::find(exportFormats(), flags.format, &ExportFormat::name);
    if (flags.output == "-") {
        format.write(std::cout, request);
    } else {
        exportToFile(flags.output, format, request);
    }
    return ExitStatus::Done;
}

} // namespace

Command addExportCommand(CLI::App& app) {
    std::vector<std::string> names;
    for (const ExportFormat& format : exportFormats()) {
        names.emplace_back(format.name);
    }
    const auto flags = std::make_shared<Flags>();
    CLI::App* command = app.add_subcommand("export", "Write the selection for another tool");
    flags->input.addTo(*command);
    command->add_option("--format", flags->format, "What to write")
        ->required()
        ->check(CLI::IsMember(names));
    command->add_option("-o,--output", flags->output, "The file to write; - is standard output")
        ->type_name("FILE")
        ->required();
    CLI::Option* offCpu =
        command->add_flag("--off-cpu", flags->offCpu, "Stacks of the time off the cores");
    command->add_flag("--wall", flags->wallClock, "Stacks of the time on and off the cores")
        ->excludes(offCpu);
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
