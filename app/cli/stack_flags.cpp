#include "app/cli/stack_flags.h"

#include "app/cli/terminal.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "core/query/table_grid.h"

namespace corelane::cli {
namespace {

struct TransformFlag {
    TransformKind kind;
    const char* name;
    const char* help;
};

constexpr std::array kTransformFlags{
    TransformFlag{TransformKind::Focus, "--focus", "Only this function and what it calls"},
    TransformFlag{TransformKind::Merge, "--merge", "Give this function's weight to its callers"},
    TransformFlag{TransformKind::Drop, "--drop", "Leave out the samples with this function"},
    TransformFlag{TransformKind::CollapseRecursion, "--collapse",
                  "Collapse this function's recursion, direct or not"},
    TransformFlag{TransformKind::CollapseSelfCalls, "--collapse-recursion",
                  "Collapse the direct recursion of every function"},
    TransformFlag{TransformKind::HideSystem, "--hide-system",
                  "Give the weight of system libraries and the kernel to their callers"}};

} // namespace

void SampleFlags::addTo(CLI::App& command) {
    CLI::Option* offCpu = command.add_flag("--off-cpu", offCpu_, "Time off the cores, by weight");
    CLI::Option* wall =
        command.add_flag("--wall", wallClock_, "Time on and off the cores, by weight")
            ->excludes(offCpu);
    CLI::Option* path =
        command
            .add_flag("--critical-path", criticalPath_, "What held up the thread of --tid, by time")
            ->excludes(offCpu, wall);
    CLI::Option* table =
        command.add_option("--table", table_, "The stacks of this table's rows, not of samples")
            ->type_name("NAME")
            ->excludes(offCpu, wall, path);
    command.add_option("--by", rowWeight_, "What a row weighs. The default is its count")
        ->check(CLI::IsMember({"count", "duration", "size"}))
        ->needs(table);
}

void StackFlags::addTo(CLI::App& command) {
    SampleFlags::addTo(command);
    for (const TransformFlag& flag : kTransformFlags) {
        const auto add = [this, kind = flag.kind](const std::string& function) {
            transforms_.push_back({kind, function});
        };
        CLI::Option* option =
            needsFunction(flag.kind)
                ? command.add_option_function<std::string>(flag.name, add, flag.help)
                      ->type_name("NAME")
                : command.add_flag_callback(
                      flag.name, [add] { add({}); }, flag.help);
        option->trigger_on_parse();
    }
}

SampleSet SampleFlags::samplesOf(const Trace& trace) const {
    if (!table_.empty()) {
        const DataTable* named = findRecordedTable(trace, table_);
        const auto kind = rowWeight_ == "duration" ? SampleSet::RowDuration : SampleSet::RowSize;
        SampleSet set(rowWeight_ == "count" ? SampleSet::RowCount : kind,
                      named == nullptr ? table_ : named->name());
        if (const std::string why = whyMissing(trace, set); !why.empty()) {
            throw InputError(why + " `corelane-cli tables` lists the tables and their columns.");
        }
        return set;
    }
    if (criticalPath_) {
        return SampleSet::CriticalPath;
    }
    if (wallClock_) {
        return SampleSet::WallClock;
    }
    return offCpu_ ? SampleSet::Waiting : usualSampleSet(trace);
}

void StackFlags::noteUnknownFunctions(const std::vector<const Catalog*>& catalogs) const {
    if (transforms_.empty()) {
        return;
    }
    const FunctionNames names(catalogs);
    for (const Transform& transform : transforms_) {
        bool isKnown = !needsFunction(transform.kind);
        for (const NameId id : names.ids()) {
            isKnown = isKnown || transform.appliesTo(names[id]);
        }
        if (!isKnown) {
            printNote("No function is named " + quoteExcerpt(transform.function) +
                      ". Give the whole name, as `top` prints it.");
        }
    }
}

} // namespace corelane::cli
