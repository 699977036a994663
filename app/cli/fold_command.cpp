#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/export/folded.h"

#include <iostream>

namespace corelane::cli {
namespace {

struct Flags {
    InputFlags input;
    bool weight = false;
    bool offCpu = false;
    bool threads = false;
};

ExitStatus run(const Flags& flags) {
    const auto [trace, selection] = flags.input.load();
    const FoldOptions options{flags.offCpu ? SampleSet::Waiting : SampleSet::OnCpu,
                              flags.weight || flags.offCpu, flags.threads};
    if (writeFolded(std::cout, *trace, selection, options) == 0) {
        printNote(explainNoSamples(*trace, options.samples));
    }
    return ExitStatus::Done;
}

} // namespace

Command addFoldCommand(CLI::App& app) {
    const auto flags = std::make_shared<Flags>();
    CLI::App* command = app.add_subcommand("fold", "Folded stacks, for flame graph tools");
    flags->input.addTo(*command);
    command->add_flag("--weight", flags->weight, "Print weights, not numbers of samples");
    command->add_flag("--off-cpu", flags->offCpu, "The samples of waiting threads, by weight");
    command->add_flag("--threads", flags->threads, "Start each stack with its process and thread");
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
