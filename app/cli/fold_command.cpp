#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/export/export.h"
#include "core/export/folded.h"

#include <iostream>

namespace corelane::cli {
namespace {

struct Flags {
    InputFlags input;
    bool weight = false;
    bool offCpu = false;
    bool wallClock = false;
    bool threads = false;
};

ExitStatus run(const Flags& flags) {
    const auto [trace, selection] = flags.input.load();
    SampleSet set = flags.offCpu ? SampleSet::Waiting : usualSampleSet(*trace);
    set = flags.wallClock ? SampleSet::WallClock : set;
    const bool weights = flags.weight || flags.offCpu || flags.wallClock;
    const FoldOptions options{set, weights, flags.threads};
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
    CLI::Option* offCpu =
        command->add_flag("--off-cpu", flags->offCpu, "Time off the cores, by weight");
    command->add_flag("--wall", flags->wallClock, "Time on and off the cores, by weight")
        ->excludes(offCpu);
    command->add_flag("--threads", flags->threads, "Start each stack with its process and thread");
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
