#pragma once

#include "app/cli/command.h"
#include "core/analysis/stacks/comparison.h"

namespace corelane::cli {

/// Scripts rely on these. In the order of Scaling.
inline constexpr std::array<std::string_view, 3> kScalingNames{"shares", "per-second", "none"};

/// The name must be one of those.
Scaling scalingNamed(std::string_view name);
/// `name` has the default.
void addScaleFlag(CLI::App& command, std::string& name);

/// The flags that say what the input is compared with.
class BeforeFlags {
public:
    /// The object must stay where it is until the flags are parsed. Returns their group.
    CLI::App* addTo(CLI::App& command);

    bool areGiven() const { return isAnotherLoad() || !from_.empty() || !to_.empty(); }
    const std::vector<std::string>& paths() const { return paths_; }
    std::optional<int> run() const { return run_; }

    /// The side before, which is loaded if need be. It also names the side after.
    Side sideBefore(const InputFlags& input, Side& after, const TableDemand& tables) const;
    /// What stands for the side after in a trace that is loaded already.
    Side sideIn(const std::shared_ptr<const Trace>& trace, const Side& after) const;

private:
    bool isAnotherLoad() const { return !paths_.empty() || run_; }
    TimeRange range() const;

    std::vector<std::string> paths_;
    std::optional<int> run_;
    std::string from_;
    std::string to_;
};

} // namespace corelane::cli
