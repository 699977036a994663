#include "app/cli/compare_command.h"

#include "app/cli/before_flags.h"
#include "app/cli/json.h"
#include "app/cli/stack_flags.h"
#include "app/cli/table_output.h"
#include "app/cli/terminal.h"
#include "core/analysis/reports/intervals.h"
#include "core/analysis/stacks/function_tables.h"
#include "core/base/text.h"
#include "core/base/workers.h"

namespace corelane::cli {
namespace {

struct CompareFlags {
    InputFlags input;
    StackFlags stacks;
    BeforeFlags before;
    std::string scaling{kScalingNames.front()};
    std::string interval;
    OutputFlags output;
};

StackQuery queryOf(const CompareFlags& flags) {
    const auto [trace, selection] = flags.input.load(flags.stacks.tables());
    Side after{trace, selection};
    Side before = flags.before.sideBefore(flags.input, after, flags.stacks.tables());
    flags.stacks.noteUnknownFunctions({&trace->catalog, &before.trace->catalog});
    if (!flags.interval.empty()) {
        const SlowAndUsual sides =
            slowAndUsual(signpostIntervals(*trace, selection), flags.interval);
        before = {trace, selection, sides.usualName, sides.usual};
        after = {trace, selection, sides.slowName, sides.slow};
    }

    return {.subject = after,
            .baseline = before,
            .scaling = scalingNamed(flags.scaling),
            .shape = {flags.stacks.samplesOf(*trace), flags.stacks.transforms()},
            .workers = defaultWorkerCount()};
}

Json jsonOfSide(const Side& side, const CallTree& tree, const std::string& description) {
    const SampleTotals total = tree.totalOf(CallTree::kRoot);
    return {{"description", description}, {"simulated", side.trace->simulated},
            {"run", side.trace->run},     {"samples", total.count},
            {"weight", total.weight},     {"unit", nameOf(tree.unit())}};
}

ExitStatus run(const CompareFlags& flags) {
    ShapeCache cache;
    const StackProfile profile = profileStacks(queryOf(flags), cache);
    const Comparison& comparison = *profile.comparison;
    const std::vector<Output> report = flags.output.arrange({topFunctions(profile).table});
    if (flags.output.isJson()) {
        flags.output.print(*profile.query.subject.trace, report,
                           {{"scale", kScalingNames[indexOf(comparison.scaling())]},
                            {"method", comparison.method()},
                            {"totals", comparison.totals()},
                            {"before", jsonOfSide(*profile.query.baseline, comparison.before(),
                                                  comparison.describeBefore())},
                            {"after", jsonOfSide(profile.query.subject, profile.tree,
                                                 comparison.describeAfter())}});
        return ExitStatus::Done;
    }
    if (flags.output.isText()) {
        printWrapped("", comparison.totals());
        printWrapped("Before: ", comparison.describeBefore());
        printWrapped("After:  ", comparison.describeAfter());
        std::cout << '\n';
    }
    flags.output.print(*profile.query.subject.trace, report);
    return ExitStatus::Done;
}

void addBeforeFlags(CLI::App& command, CompareFlags& flags) {
    CLI::App* before = flags.before.addTo(command);
    CLI::Option* interval =
        before
            ->add_option("--interval", flags.interval,
                         "Compare the slowest of the signposts of this name with the usual ones")
            ->type_name("NAME");
    for (CLI::Option* other : before->get_options()) {
        if (other != interval && other->get_name().starts_with("--before")) {
            interval->excludes(other);
        }
    }
    before->require_option(1, 0);
}

} // namespace

Command addCompareCommand(CLI::App& app) {
    const auto flags = std::make_shared<CompareFlags>();
    CLI::App* command =
        app.add_subcommand("compare", "What changed between two ranges, runs or recordings");
    flags->input.addTo(*command);
    addBeforeFlags(*command, *flags);
    addScaleFlag(*command, flags->scaling);
    flags->stacks.addTo(*command);
    flags->output.addTo(*command, false);
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
