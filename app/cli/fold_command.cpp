#include "app/cli/command.h"
#include "app/cli/stack_flags.h"
#include "app/cli/terminal.h"
#include "core/export/folded.h"

#include <iostream>

namespace corelane::cli {
namespace {

struct FoldFlags {
    InputFlags input;
    StackFlags stacks;
    bool weight = false;
    bool threads = false;
};

ExitStatus run(const FoldFlags& flags) {
    const auto [trace, selection] = flags.input.load(flags.stacks.tables());
    flags.stacks.noteUnknownFunctions({&trace->catalog});
    const FoldOptions options{flags.stacks.samplesOf(*trace),
                              flags.weight || flags.stacks.needsWeights(), flags.threads,
                              flags.stacks.transforms()};
    if (writeFolded(std::cout, *trace, selection, options) == 0) {
        printNote(
            explainEmpty(*trace, callTree(*trace, selection, options.samples, options.transforms)));
    }
    return ExitStatus::Done;
}

} // namespace

Command addFoldCommand(CLI::App& app) {
    const auto flags = std::make_shared<FoldFlags>();
    CLI::App* command = app.add_subcommand("fold", "Folded stacks, for flame graph tools");
    flags->input.addTo(*command);
    command->add_flag("--weight", flags->weight, "Print weights, not numbers of samples");
    command->add_flag("--threads", flags->threads, "Start each stack with its process and thread");
    flags->stacks.addTo(*command);
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
