#include "app/cli/export_command.h"

#include "app/cli/stack_flags.h"
#include "core/export/export.h"
#include "core/load/input_guard.h"

#include <iostream>

namespace corelane::cli {
namespace {

struct ExportFlags {
    InputFlags input;
    std::string format;
    std::string output;
    SampleFlags samples;
};

ExitStatus run(const ExportFlags& flags) {
    const auto [trace, selection] = flags.input.load(flags.samples.tables());
    const ExportRequest request{*trace, selection, flags.samples.samplesOf(*trace)};
    const ExportFormat& format =
        *std::ranges::find(exportFormats(), flags.format, &ExportFormat::name);
    if (flags.output == "-") {
        format.write(std::cout, request);
    } else {
        refuseToOverwriteInput(flags.output, flags.input.paths(),
                               flags.input.options().symbols.paths);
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
    const auto flags = std::make_shared<ExportFlags>();
    CLI::App* command = app.add_subcommand("export", "Write the selection for another tool");
    flags->input.addTo(*command);
    command->add_option("--format", flags->format, "What to write")
        ->required()
        ->check(CLI::IsMember(names));
    command->add_option("-o,--output", flags->output, "The file to write; - is standard output")
        ->type_name("FILE")
        ->required();
    flags->samples.addTo(*command);
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
