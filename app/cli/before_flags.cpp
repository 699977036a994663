#include "app/cli/before_flags.h"

#include "core/base/text.h"

namespace corelane::cli {

Scaling scalingNamed(std::string_view name) {
    return static_cast<Scaling>(std::ranges::find(kScalingNames, name) - kScalingNames.begin());
}

void addScaleFlag(CLI::App& command, std::string& name) {
    command.add_option("--scale", name, "How to normalise the sides (default: " + name + ")")
        ->check(
            CLI::IsMember(std::vector<std::string>(kScalingNames.begin(), kScalingNames.end())));
}

CLI::App* BeforeFlags::addTo(CLI::App& command) {
    const auto isTime = [](const std::string& text) {
        return parseTime(text) ? "" : quoteExcerpt(text) + " is not a time such as 1.5s or 200ms";
    };
    CLI::App* before = command.add_option_group("Before", "What INPUT is compared with");
    before->add_option("--before", paths_, "A file of another recording; repeatable")
        ->type_name("PATH")
        ->allow_extra_args(false);
    before->add_option("--before-run", run_, "Another run")->type_name("N");
    before->add_option("--before-from", from_, "The start of another range")
        ->type_name("TIME")
        ->check(isTime);
    before->add_option("--before-to", to_, "Its end")->type_name("TIME")->check(isTime);
    before->callback([this] {
        if (range().empty()) {
            throw CLI::ValidationError("--before-to must be later than --before-from");
        }
    });
    return before;
}

TimeRange BeforeFlags::range() const {
    return {parseTime(from_).value_or(TimeRange::everything().start),
            parseTime(to_).value_or(TimeRange::everything().end)};
}

Side BeforeFlags::sideBefore(const InputFlags& input, Side& after,
                             const TableDemand& tables) const {
    if (!isAnotherLoad()) {
        return sideIn(after.trace, after);
    }
    after.name = nameOfSide(*after.trace, {});
    return sideIn(input.loadAnother(paths_, run_, tables), after);
}

Side BeforeFlags::sideIn(const std::shared_ptr<const Trace>& trace, const Side& after) const {
    Side before{trace, after.selection};
    if (trace != after.trace) {
        before.selection = selectionLike(*after.trace, after.selection, *trace);
        before.name = nameOfSide(*trace, {});
    }
    before.selection.range = range();
    return before;
}

} // namespace corelane::cli
