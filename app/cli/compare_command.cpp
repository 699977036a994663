#include "app/cli/compare_command.h"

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

/// Scripts rely on these. In the order of Scaling.
constexpr std::array<std::string_view, 3> kScalingNames{"shares", "per-second", "none"};

struct CompareFlags {
    InputFlags input;
    StackFlags stacks;
    std::vector<std::string> beforePaths;
    std::optional<int> beforeRun;
    std::string beforeFrom;
    std::string beforeTo;
    std::string scaling{kScalingNames.front()};
    std::string interval;
    OutputFlags output;

    TimeRange beforeRange() const {
        return {parseTime(beforeFrom).value_or(TimeRange::everything().start),
                parseTime(beforeTo).value_or(TimeRange::everything().end)};
    }
};

StackQuery queryOf(const CompareFlags& flags) {
    const auto [trace, selection] = flags.input.load(flags.stacks.tables());
    Side after{trace, selection};
    Side before = after;
    if (!flags.beforePaths.empty() || flags.beforeRun) {
        before.trace = flags.input.loadAnother(flags.beforePaths, flags.beforeRun);
        before.selection = selectionLike(*trace, selection, *before.trace);
        before.name = nameOfSide(*before.trace, {});
        after.name = nameOfSide(*trace, {});
        flags.stacks.noteUnknownFunctions({&trace->catalog, &before.trace->catalog});
    } else {
        flags.stacks.noteUnknownFunctions({&trace->catalog});
    }
    before.selection.range = flags.beforeRange();
    if (!flags.interval.empty()) {
        const SlowAndUsual sides =
            slowAndUsual(signpostIntervals(*trace, selection), flags.interval);
        before = {trace, selection, sides.usualName, sides.usual};
        after = {trace, selection, sides.slowName, sides.slow};
    }
    const auto scaling = std::ranges::find(kScalingNames, flags.scaling) - kScalingNames.begin();
    return {.subject = after,
            .baseline = before,
            .scaling = static_cast<Scaling>(scaling),
            .shape = {flags.stacks.samplesOf(*trace), flags.stacks.transforms()},
            .workers = defaultWorkerCount()};
}

Json jsonOf(const Side& side, const CallTree& tree, const std::string& description) {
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
        flags.output.print(
            *profile.query.subject.trace, report,
            {{"scale", kScalingNames[indexOf(comparison.scaling())]},
             {"method", comparison.method()},
             {"totals", comparison.totals()},
             {"before",
              jsonOf(*profile.query.baseline, comparison.before(), comparison.describeBefore())},
             {"after", jsonOf(profile.query.subject, profile.tree, comparison.describeAfter())}});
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
    const auto isTime = [](const std::string& text) {
        return parseTime(text) ? "" : quoteExcerpt(text) + " is not a time such as 1.5s or 200ms";
    };
    CLI::App* before = command.add_option_group("Before", "What INPUT is compared with");
    before->add_option("--before", flags.beforePaths, "A file of another recording; repeatable")
        ->type_name("PATH")
        ->allow_extra_args(false);
    before->add_option("--before-run", flags.beforeRun, "Another run")->type_name("N");
    before->add_option("--before-from", flags.beforeFrom, "The start of another range")
        ->type_name("TIME")
        ->check(isTime);
    before->add_option("--before-to", flags.beforeTo, "Its end")->type_name("TIME")->check(isTime);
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
    before->callback([&flags] {
        if (flags.beforeRange().empty()) {
            throw CLI::ValidationError("--before-to must be later than --before-from");
        }
    });
}

} // namespace

Command addCompareCommand(CLI::App& app) {
    const auto flags = std::make_shared<CompareFlags>();
    CLI::App* command =
        app.add_subcommand("compare", "What changed between two ranges, runs or recordings");
    flags->input.addTo(*command);
    addBeforeFlags(*command, *flags);
    command->add_option("--scale", flags->scaling, "How to normalise the sides (default: shares)")
        ->check(
            CLI::IsMember(std::vector<std::string>(kScalingNames.begin(), kScalingNames.end())));
    flags->stacks.addTo(*command);
    flags->output.addTo(*command, false);
    return {command, [flags] {
                return run(*flags);
            }};
}

} // namespace corelane::cli
