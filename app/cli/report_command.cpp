#include "app/cli/before_flags.h"
#include "app/cli/stack_flags.h"
#include "app/cli/table_output.h"
#include "core/base/output_file.h"
#include "core/base/paths.h"
#include "core/export/report/report.h"
#include "core/load/input_guard.h"
#include "core/load/save.h"

#include <iostream>

namespace corelane::cli {
namespace {

struct ReportFlags {
    InputFlags input;
    BeforeFlags before;
    StackFlags stacks;
    std::string scaling{kScalingNames[indexOf(Scaling::None)]};
    std::string output;
    std::string format;
    bool anonymise = false;
};

std::string nameOfFiles(const std::vector<std::filesystem::path>& paths) {
    if (paths.empty() || paths.front() == kStandardInput) {
        return {};
    }
    const std::filesystem::path first = std::filesystem::absolute(paths.front()).lexically_normal();
    return displayName(first.has_filename() ? first.filename() : first.parent_path().filename());
}

report::Format formatOf(const ReportFlags& flags) {
    const std::optional<report::Format> format =
        report::formatFor(flags.format.empty() ? flags.output : "report." + flags.format);
    if (!format) {
        throw UsageError("The output must end in .html or .md, or else give --format.");
    }
    return *format;
}

ExitStatus run(const ReportFlags& flags) {
    const report::Format format = formatOf(flags);
    const std::vector<std::filesystem::path> pathsBefore(flags.before.paths().begin(),
                                                         flags.before.paths().end());
    if (flags.output != "-") {
        refuseToOverwriteInput(flags.output, joined(flags.input.paths(), pathsBefore),
                               flags.input.options().symbols.paths);
    }
    const auto [trace, selection] = flags.input.load(flags.stacks.tables());
    report::Request request{{.subject = {trace, selection},
                             .scaling = scalingNamed(flags.scaling),
                             .shape = {flags.stacks.samplesOf(*trace), flags.stacks.transforms()},
                             .workers = defaultWorkerCount()},
                            trace->annotations.marks,
                            "Corelane " CORELANE_VERSION,
                            flags.anonymise ? anonymisedCopy : nullptr};
    Side& subject = request.stacks.subject;
    if (flags.before.areGiven()) {
        Side before = flags.before.sideBefore(flags.input, subject, flags.stacks.tables());
        before.name = nameOfSide(*before.trace, nameOfFiles(pathsBefore));
        request.stacks.baseline = before;
    }
    subject.name = nameOfSide(*trace, nameOfFiles(flags.input.paths()));
    if (flags.output == "-") {
        report::write(std::cout, request, format);
    } else {
        replaceFile(flags.output, [&](std::ostream& out) { report::write(out, request, format); });
    }
    return ExitStatus::Done;
}

} // namespace

Command addReportCommand(CLI::App& app) {
    const auto flags = std::make_shared<ReportFlags>();
    CLI::App* command =
        app.add_subcommand("report", "Write one page for a colleague, as HTML or Markdown");
    flags->input.addTo(*command);
    command
        ->add_option("-o,--output", flags->output,
                     "The file to write, ending in .html or .md; - is standard output")
        ->type_name("FILE")
        ->required();
    command->add_option("--format", flags->format, "For a file with another ending")
        ->check(CLI::IsMember({"html", "md"}));
    command->add_flag("--anonymise,--anonymize", flags->anonymise,
                      "Leave out paths, and the names of users and hosts");
    flags->before.addTo(*command);
    addScaleFlag(*command, flags->scaling);
    flags->stacks.addTo(*command);
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
